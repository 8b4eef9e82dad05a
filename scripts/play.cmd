@echo off
rem Installs what it needs into .venv and opens the game. Arguments are passed on.
"%~dp0bootstrap.cmd" play %*
