@echo off
rem Double-click to start Content Studio. It finds a suitable Python and runs scripts\run.py with it.
rem Keep this file ASCII with CRLF line ends: cmd misreads anything else.
setlocal EnableExtensions DisableDelayedExpansion
title Content Studio

rem From here on the folder's name is never spelt out, so no character in it can do harm.
rem Unlike cd, pushd also works on a network drive.
pushd "%~dp0"
if not exist scripts\run.py goto not_unpacked

set "chosen="
set "suits="
for %%P in (py python python3) do call :try %%P
rem The installers leave Python off the PATH unless asked.
for /l %%V in (25,-1,11) do call :try_usual_places %%V
if not defined chosen goto no_python

call %chosen% scripts\run.py %*
set "status=%errorlevel%"
if "%status%"=="0" goto done
rem 130 is Ctrl+C.
if "%status%"=="130" goto done
echo.
echo Content Studio has stopped. The lines above say why.
goto wait

:try_usual_places
for %%P in ("%LocalAppData%\Programs\Python\Python3%1" "%LocalAppData%\Python\pythoncore-3.%1-64" "%ProgramFiles%\Python3%1") do if exist "%%~P\python.exe" call :try "%%~P\python.exe"
exit /b

:try
if defined suits exit /b
rem Each one is run, because Windows has a python.exe that only points to the Microsoft Store.
call %1 scripts\systems.py <nul >nul 2>nul
set "status=%errorlevel%"
if "%status%"=="0" set "suits=yes"
if "%status%"=="0" set chosen=%1
rem Unless a better one turns up, run.py tries this one and says what is wrong with it.
if "%status%"=="3" if not defined chosen set chosen=%1
exit /b

:not_unpacked
echo This file must stay in the Content Studio folder.
echo If you opened a zip, right-click it, choose Extract All, and start from the new folder.
set "status=1"
goto wait

:no_python
echo Content Studio needs Python 3.11 or newer, and this computer does not have it.
echo Install "Windows installer (64-bit)" from https://www.python.org/downloads/windows/
echo and then double-click this file again.
set "status=1"

:wait
echo.
pause

:done
popd
exit /b %status%
