@echo off
rem Builds the download for Windows, which needs no Python, into dist.
"%~dp0bootstrap.cmd" bundle %*
