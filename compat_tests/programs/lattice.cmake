add_frame_test(lattice --frame 10 --calls gluBuild2DMipmaps
               -- ${GLU_NG_SCREENSAVERS}/lattice --industrial --vsync 0)
