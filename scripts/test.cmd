@echo off
rem Installs what it needs into .venv and runs the checks and the tests. Arguments are passed on.
"%~dp0bootstrap.cmd" test %*
