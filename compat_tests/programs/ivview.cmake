add_frame_test(ivview --tolerance 0.02 --calls gluNurbsSurface,gluNurbsCurve,gluPwlCurve
               -- ivview ${CMAKE_CURRENT_LIST_DIR}/trimmed.iv)
