@echo off
rem Installs what it needs into .venv and runs a server. Arguments are passed on.
"%~dp0bootstrap.cmd" serve %*
