@echo off
rem Panelight's command line, run on the packaged app's own Node.
setlocal
if "%~1"=="" (
  start "" "%~dp0..\Panelight.exe"
  exit /b
)
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Panelight.exe" "%~dp0..\resources\app\dist\cli.js" %*
