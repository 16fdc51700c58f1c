find_package(nlohmann_json REQUIRED)
add_area_tests(tess nlohmann_json::nlohmann_json)
