find_file(GLU_NG_FONT DejaVuSerif.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-serif-fonts TTF REQUIRED
          DOC "A TrueType font, whose glyphs are tessellated")
