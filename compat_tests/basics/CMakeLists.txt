add_area_tests(basics)
