# The differential cases, and the GL functions through which they watch a library.
glu_ng_glob(sources */*.cpp)
glu_ng_glob(spies */spy.cpp)
list(REMOVE_ITEM sources ${spies})

add_library(glu_spies OBJECT ${spies})
glu_ng_unite(glu_spies)
target_link_libraries(glu_spies PUBLIC glu_harness)
set_target_properties(glu_spies PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(glu_cases STATIC ${sources})
glu_ng_unite(glu_cases "cases/(nurbs/scenes|images|tessellation|nurbs)?")
target_link_libraries(glu_cases PUBLIC glu_harness)
set_target_properties(glu_cases PROPERTIES POSITION_INDEPENDENT_CODE ON)
