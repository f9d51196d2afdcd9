@echo off
rem Starts jmcp from a checkout, which it builds when the sources have changed, or from a release.
rem It prints only to stderr and never reads stdin.
setlocal DisableDelayedExpansion
for %%d in ("%~dp0.") do set "JMCP_INSTALL_DIR=%%~fd"
set "root=%JMCP_INSTALL_DIR%"
set "state=%root%\.jmcp"
set "jar=%root%\lib\jmcp.jar"

set "java=%JAVA_HOME%\bin\java.exe"
if not exist "%java%" for %%j in (java.exe) do set "java=%%~$PATH:j"
if not exist "%java%" (
  echo jmcp: Java 17 or newer is needed. Install it, or set JAVA_HOME. 1>&2
  exit /b 69
)
if not exist "%state%\" mkdir "%state%" 2>nul
if not exist "%root%\pom.xml" goto classes

rem A checkout runs a copy of its jar, so that Maven can replace that under a running server.
set "jar=%state%\lib\jmcp.jar"
set "listing=%TEMP%\jmcp-%RANDOM%%RANDOM%.txt"
(for /d %%m in ("%root%\jenkins-*") do for %%p in ("%%m\pom.xml" "%root%\pom.xml") do @echo %%~tzp) >"%listing%"
for /d %%m in ("%root%\jenkins-*") do call :list "%%m\src\main" >>"%listing%"
fc /b "%listing%" "%state%\sources" >nul 2>&1
if not errorlevel 1 if exist "%jar%" goto built
echo jmcp: Building, as this is the first use or the sources have changed ... 1>&2
pushd "%root%"
call mvn -B -q -Dquick -DskipTests -Dmaven.test.skip -Dassembly.skipAssembly package 1>&2 <nul
set "failed=%errorlevel%"
popd
if not "%failed%"=="0" (
  echo jmcp: The build failed. It needs a JDK 17 or newer and Maven. 1>&2
  exit /b 69
)
xcopy /i /q /y "%root%\jenkins-cli\target\release\lib" "%state%\lib" >nul 2>&1 <nul
if errorlevel 1 (
  echo jmcp: A running jmcp holds the old version, which this run uses too. Stop it to update. 1>&2
) else (
  copy /y "%listing%" "%state%\sources" >nul
)
:built
del "%listing%"

:classes
set "tuning=-Xlog:disable -XX:+DisplayVMOutputToStderr -XX:-UsePerfData -XX:+UseSerialGC -Xmx512m -XX:TieredStopAtLevel=1"
set "tuning=%tuning% -XX:Tier3InvocationThreshold=1600 -XX:Tier3MinInvocationThreshold=800 -XX:Tier3CompileThreshold=8000"
rem A class-data archive fits one Java and one jar. If it cannot be made, Java starts without one.
for %%j in ("%java%") do for %%a in ("%jar%") do set "key=%%~tzj-%%~tza"
set "key=%key: =%"
set "key=%key::=%"
set "classes=%state%\classes-%key:/=%"
if exist "%classes%\" goto run
mkdir "%classes%" 2>nul || goto run
echo jmcp: Preparing a fast start, once for this Java ... 1>&2
for /d %%o in ("%state%\classes-*") do if /i not "%%o"=="%classes%" rmdir /s /q "%%o" 2>nul
pushd "%classes%"
"%java%" %tuning% -XX:DumpLoadedClassList=list -cp "%jar%" dev.jmcp.cli.training.Training >log 2>&1 <nul
"%java%" -Xshare:dump -XX:SharedClassListFile=list -XX:SharedArchiveFile=new -cp "%jar%" >>log 2>&1 <nul && ren new archive
popd

:run
if exist "%classes%\archive" set tuning=%tuning% "-XX:SharedArchiveFile=%classes%\archive"
rem The old console window shows escape sequences as text.
if not defined WT_SESSION if not defined TERM_PROGRAM set "NO_COLOR=1"
rem jmcp writes UTF-8. The console gets its own code page back afterwards.
for /f "tokens=2 delims=:." %%c in ('chcp ^<nul') do set "page=%%c"
chcp 65001 >nul <nul
"%java%" %tuning% %JMCP_OPTS% -jar "%jar%" %*
set "code=%errorlevel%"
chcp %page% >nul <nul
exit /b %code%

:list
for /r %1 %%f in (*) do echo %%~tzf "%%f"
exit /b
