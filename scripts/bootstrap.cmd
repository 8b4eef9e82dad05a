@echo off
rem Finds Python and runs bootstrap.py: the work behind the other .cmd files.
rem They come here without CALL, which would expand their arguments a second time.
setlocal
set STATUS=1
set FOUND="%PYTHON%"
if defined PYTHON goto run
set FOUND=py -3
%FOUND% --version >nul 2>nul
if %ERRORLEVEL% equ 0 goto run
set FOUND=python
%FOUND% --version >nul 2>nul
if %ERRORLEVEL% equ 0 goto run
echo Fruitflip needs Python 3.11 or newer. Install one from python.org, and try again. 1>&2
goto failed

:run
%FOUND% "%~dp0bootstrap.py" %*
set STATUS=%ERRORLEVEL%
if %STATUS% equ 0 exit /b 0

:failed
rem A double click gives the command no arguments, and its window would close with the message in it.
if "%~2"=="" pause
exit /b %STATUS%
