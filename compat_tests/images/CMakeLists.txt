add_area_tests(images)
