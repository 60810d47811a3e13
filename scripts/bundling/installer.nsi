; Installs for one user. The records are elsewhere, so only the uninstaller, if asked, touches them.
; /S is silent, /D=FOLDER chooses the folder, and the uninstaller's /DELETERECORDS asks.
SetCompressor ${COMPRESSOR}
InstallDir "$LOCALAPPDATA\Programs\Baoulo"
BrandingText "${TEXT_TITLE} ${VERSION}"
AllowSkipFiles off

!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\Baoulo"
InstallDirRegKey HKCU "${LISTED}" InstallLocation

!include MUI2.nsh
!include WinVer.nsh
!define MUI_ICON "${HERE}/icon.ico"
!define MUI_UNICON "${HERE}/icon.ico"
!define MUI_WELCOMEPAGE_TITLE "${TEXT_TITLE}"
!define MUI_WELCOMEPAGE_TEXT "${TEXT_WELCOME}"
!define MUI_FINISHPAGE_TITLE "${TEXT_READY_TITLE}"
!define MUI_FINISHPAGE_TEXT "${TEXT_READY}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Baoulo.exe"
!define MUI_FINISHPAGE_RUN_TEXT "${TEXT_OPEN_NOW}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "${TEXT_REMOVING}"
!insertmacro MUI_UNPAGE_COMPONENTS
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE Greek

!macro Refuse text
  MessageBox MB_ICONSTOP "${text}" /SD IDOK
  SetErrorLevel 2
  Quit
!macroend

; Windows cannot replace or delete a program while it runs.
!macro CloseBaoulo
  ${If} ${FileExists} "$INSTDIR\start.py"
    ExecWait '"$INSTDIR\python\pythonw.exe" -X utf8 "$INSTDIR\start.py" --console quit'
  ${EndIf}
  StrCpy $1 0
  ${ForEach} $2 1 2 + 1
    ${IfThen} $2 = 1 ${|} StrCpy $3 "$INSTDIR\Baoulo.exe" ${|}
    ${IfThen} $2 = 2 ${|} StrCpy $3 "$INSTDIR\python\python313.dll" ${|}
    ${DoWhile} ${FileExists} $3
      ClearErrors
      FileOpen $0 $3 a
      ${IfNot} ${Errors}
        FileClose $0
        ${ExitDo}
      ${ElseIf} $1 >= 40
        !insertmacro Refuse "${TEXT_STILL_OPEN}"
      ${EndIf}
      IntOp $1 $1 + 1
      Sleep 500
    ${Loop}
  ${Next}
!macroend

Section
  ${IfNot} ${AtLeastWin10}
    !insertmacro Refuse "${TEXT_OLD_WINDOWS}"
  ${EndIf}
  ${GetRoot} $INSTDIR $0
  ${DriveSpace} "$0\" "/D=F /S=M" $1
  ${If} $1 != ""
  ${AndIf} $1 < ${MEGABYTES}
    !insertmacro Refuse "${TEXT_NO_ROOM} ${MEGABYTES} MB."
  ${EndIf}
  !insertmacro CloseBaoulo
  ; An earlier version's libraries must not linger. A folder that is not ours is left alone.
  ${If} ${FileExists} "$INSTDIR\Baoulo.exe"
    RMDir /r "$INSTDIR\python"
  ${EndIf}
  ClearErrors
  SetOutPath $INSTDIR
  File /r "${FILES}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  ${If} ${Errors}
    !insertmacro Refuse "${TEXT_NOT_WRITTEN}"
  ${EndIf}
  CreateShortcut "$SMPROGRAMS\${TEXT_NAME}.lnk" "$INSTDIR\Baoulo.exe"
  CreateShortcut "$DESKTOP\${TEXT_NAME}.lnk" "$INSTDIR\Baoulo.exe"
  WriteRegStr HKCU "${LISTED}" DisplayName "${TEXT_TITLE}"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "$INSTDIR\Baoulo.exe"
  WriteRegStr HKCU "${LISTED}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
  IntOp $0 ${MEGABYTES} * 1024
  WriteRegDWORD HKCU "${LISTED}" EstimatedSize $0
SectionEnd

Section "un.${TEXT_PART_PROGRAM}"
  SectionIn RO
  !insertmacro CloseBaoulo
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\command"
  RMDir /r "$INSTDIR\models"
  Delete "$INSTDIR\Baoulo.exe"
  Delete "$INSTDIR\start.py"
  Delete "$INSTDIR\messages.toml"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\CREDITS.txt"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\${TEXT_NAME}.lnk"
  Delete "$DESKTOP\${TEXT_NAME}.lnk"
  DeleteRegKey HKCU "${LISTED}"
SectionEnd

Section /o "un.${TEXT_PART_MODELS}" Models
  RMDir /r "$LOCALAPPDATA\baoulo-models"
  RMDir /r "$PROFILE\.baoulo-models"
SectionEnd

Section /o "un.${TEXT_PART_RECORDS}" Records
  ${If} ${Cmd} `MessageBox MB_YESNO|MB_DEFBUTTON2|MB_ICONEXCLAMATION "${TEXT_SURE}" /SD IDYES IDYES`
    RMDir /r "$LOCALAPPDATA\baoulo"
    RMDir /r "$PROFILE\.baoulo"
  ${EndIf}
SectionEnd

Function un.onInit
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 "/DELETERECORDS" $1
  ${IfNot} ${Errors}
    !insertmacro SelectSection ${Models}
    !insertmacro SelectSection ${Records}
  ${EndIf}
FunctionEnd
