@echo off
rem Installs what it needs into .venv and runs the checks and the tests. Arguments are passed on.
where py >nul 2>nul && (set "FRUITFLIP_PYTHON=py -3") || (set "FRUITFLIP_PYTHON=python")
%FRUITFLIP_PYTHON% "%~dp0bootstrap.py" test %*
