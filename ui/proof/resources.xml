<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/tileprobe/Tileprobe/css">
    <file>proof.css</file>
  </gresource>
  <gresource prefix="/org/tileprobe/Tileprobe/ui">
    <file>proof-panel.ui</file>
  </gresource>
</gresources>
