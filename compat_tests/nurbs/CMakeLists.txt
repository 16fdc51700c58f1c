add_area_tests(nurbs)
