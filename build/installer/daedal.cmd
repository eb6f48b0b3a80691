@rem A batch file waits for a windowed program and passes on its status, which a prompt does not.
@"%~dp0..\..\Daedal.exe" --no-sandbox --no-zygote --log-level=3 --cli -- %*
@exit /b %errorlevel%
