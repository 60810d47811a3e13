; Baoulo.exe: starts the bundled Python with no console, and speaks up if that cannot.
Icon "${HERE}/icon.ico"
Caption "${TEXT_NAME}"
SilentInstall silent
LoadLanguageFile "${NSISDIR}/Contrib/Language files/Greek.nlf"

; start.py has shown the cause itself.
!define EXPLAINED 70

Section
  ${IfNot} ${FileExists} "$EXEDIR\python\pythonw.exe"
    MessageBox MB_ICONSTOP "${TEXT_NOT_UNZIPPED}"
    SetErrorLevel 1
    Quit
  ${EndIf}
  ${GetParameters} $0
  ClearErrors
  ExecWait '"$EXEDIR\python\pythonw.exe" -X utf8 "$EXEDIR\start.py" $0' $1
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "${TEXT_PYTHON_REFUSED}"
    StrCpy $1 1
  ${ElseIf} $1 <> 0
  ${AndIf} $1 <> ${EXPLAINED}
    IntFmt $2 "0x%X" $1
    MessageBox MB_ICONSTOP "${TEXT_CRASHED} $2"
  ${EndIf}
  SetErrorLevel $1
SectionEnd
