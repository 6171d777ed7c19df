<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tileprobe/Tileprobe/css">
    <file>export.css</file>
  </gresource>
  <gresource prefix="/org/tileprobe/Tileprobe/ui">
    <file>export-panel.ui</file>
    <file>game-form.ui</file>
    <file>target-editor.ui</file>
    <file>target-form.ui</file>
  </gresource>
</gresources>
