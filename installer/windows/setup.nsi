; The setup program: for one user, with no administrator rights. package.py supplies the defines.

Target amd64-unicode
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
SetCompressorDictSize 16 ; MB: enough to store once the modules that both program files hold

!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define PROGRAM "forecast-check.exe"
!define REPORT "forecast-report.exe"
!define FILE_TYPE "ForecastCheck.Spreadsheet"
!define CLASSES "Software\Classes"
!define APPS_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\ForecastCheck"
!define STILL_RUNNING 5 ; the exit code, for a silent run

Name "${NAME}"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${APPS_ENTRY}" InstallLocation
BrandingText "${NAME} ${VERSION}"
!finalize '"${SIGN}" "%1"' = 0
!uninstfinalize '"${SIGN}" "%1"' = 0

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_PAGE_HEADER_TEXT "Install ${NAME} ${VERSION}"
!define MUI_PAGE_HEADER_SUBTEXT "${SUMMARY}."
!define MUI_COMPONENTSPAGE_TEXT_TOP "${NAME} is installed for you alone, and needs no \
    administrator rights. You will find it in the Start menu."
!define MUI_COMPONENTSPAGE_TEXT_COMPLIST "What to install:"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} and its settings will be removed. Your \
    spreadsheets, reports and saved set-ups stay where they are."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; The file of a running program cannot be opened for writing.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "$INSTDIR\${FILE}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
                "${NAME} is still running.$\n$\nClose it, then click Retry." /SD IDCANCEL IDCANCEL`
            SetErrorLevel ${STILL_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; By name, never the whole folder: the user may have saved something there.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "${REPORT}"
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        RMDir /r "$INSTDIR\_internal"
    ${EndIf}
    Delete "$INSTDIR\${PROGRAM}"
    Delete "$INSTDIR\${REPORT}"
!macroend

!macro ForEachSuffix MACRO
    !define ACTION ${MACRO}
    !include "${SUFFIXES}"
    !undef ACTION
!macroend

!macro OfferOpenWith SUFFIX
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

!macro WithdrawOpenWith SUFFIX
    DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${SUFFIX}"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section "${NAME}"
    SectionIn RO
    ; An older copy's libraries must not mix with the new ones.
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File /r "${BUNDLE}/*"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Spreadsheet"
    ; Despite its name, this keeps Windows from choosing us as the default.
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" AllowSilentDefaultTakeOver ""
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
    !insertmacro ForEachSuffix OfferOpenWith
    !insertmacro TellExplorer

    WriteRegStr HKCU "${APPS_ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${APPS_ENTRY}" DisplayIcon "$INSTDIR\${PROGRAM}"
    WriteRegStr HKCU "${APPS_ENTRY}" Publisher "${NAME}"
    WriteRegStr HKCU "${APPS_ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${APPS_ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APPS_ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APPS_ENTRY}" EstimatedSize ${KIBIBYTES}
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${APPS_ENTRY}" NoRepair 1
SectionEnd

Section /o "A shortcut on the desktop" DesktopShortcut
    CreateShortcut "$DESKTOP\${NAME}.lnk" "$INSTDIR\${PROGRAM}"
SectionEnd

Function .onInit
    ${If} ${FileExists} "$DESKTOP\${NAME}.lnk"
        !insertmacro SelectSection ${DesktopShortcut}
    ${EndIf}
FunctionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\${NAME}.lnk"
    Delete "$DESKTOP\${NAME}.lnk"

    Delete "$APPDATA\${NAME}\settings.ini"
    Delete "$APPDATA\${NAME}\settings.ini.lock"
    RMDir "$APPDATA\${NAME}"
    Delete "$LOCALAPPDATA\${NAME}\problems.log"
    RMDir "$LOCALAPPDATA\${NAME}"

    !insertmacro ForEachSuffix WithdrawOpenWith
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${APPS_ENTRY}"
    !insertmacro TellExplorer
SectionEnd
