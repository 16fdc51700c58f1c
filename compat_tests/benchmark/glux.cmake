find_package(glm REQUIRED)
target_link_libraries(glu_benchmark PRIVATE glm::glm glu_cases)
