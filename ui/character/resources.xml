<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tileprobe/Tileprobe/css">
    <file>character.css</file>
  </gresource>
  <gresource prefix="/org/tileprobe/Tileprobe/ui">
    <file>flaw-card.ui</file>
    <file>lab-panel.ui</file>
    <file>loupe-panel.ui</file>
    <file>probe-bar.ui</file>
    <file>short-choice.ui</file>
  </gresource>
</gresources>
