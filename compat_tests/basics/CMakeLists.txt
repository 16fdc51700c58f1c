add_area_tests(basics)
target_link_options(tests_basics INTERFACE LINKER:--wrap=malloc)
