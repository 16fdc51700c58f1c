find_program(GLU_NG_IVVIEW ivview)
add_frame_test(ivview --tolerance 0.02 --calls gluNurbsSurface,gluNurbsCurve,gluPwlCurve
               -- ${GLU_NG_IVVIEW} ${CMAKE_CURRENT_LIST_DIR}/trimmed.iv)
