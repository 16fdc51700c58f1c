"""Loads OSMesa privately, and then the GLU named on the command line, which must reach it."""

import sys
from ctypes import CDLL, c_double, c_float, c_void_p, create_string_buffer

RGBA, UNSIGNED_BYTE, MODELVIEW_MATRIX = 0x1908, 0x1401, 0x0BA6

gl, glu = CDLL("libOSMesa.so"), CDLL(sys.argv[1])
gl.OSMesaCreateContext.restype = c_void_p
pixels = create_string_buffer(4)
gl.OSMesaMakeCurrent(c_void_p(gl.OSMesaCreateContext(RGBA, None)), pixels, UNSIGNED_BYTE, 1, 1)
glu.gluOrtho2D(*map(c_double, (0, 8, 0, 4)))
matrix = (c_float * 16)()
gl.glGetFloatv(MODELVIEW_MATRIX, matrix)
sys.exit(matrix[0] != 0.25)
