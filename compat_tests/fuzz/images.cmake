# The builders need a context, and the model checks what they hand to it.
list(GET glu_backends 0 backend)
target_link_libraries(fuzz_images PRIVATE glu_cases glu_spies test_libraries glu_${backend})
add_dependencies(fuzz_images GLU)
