@echo off
rem Drop a mod's folder or zip on this file, to check it and open the report.

rem cmd damages some names in a script's arguments, so osbd-lint reads them from the whole command line.
setlocal EnableDelayedExpansion
set "OSBD_LINT_COMMAND_LINE=!cmdcmdline!"
setlocal DisableDelayedExpansion
set "report=%TEMP%\osbd-lint-report.html"
set "code=2"

if exist "%~dp0osbd-lint.exe" goto check
echo osbd-lint.exe is not beside this file. Unpack the whole zip first.
goto failed

:check
"%~dp0osbd-lint.exe" --dropped-on "%~f0" --format html --output "%report%" -- %*
set "code=%errorlevel%"
if not "%code%"=="0" if not "%code%"=="1" goto failed
start "" "%report%"
goto end

:failed
pause

:end
rem Started by Explorer, cmd would go on to run what follows an ampersand in a dropped name.
setlocal EnableDelayedExpansion
if not "!OSBD_LINT_COMMAND_LINE:Check a mod=!"=="!OSBD_LINT_COMMAND_LINE!" if defined OSBD_LINT_COMMAND_LINE exit %code%
exit /b %code%
