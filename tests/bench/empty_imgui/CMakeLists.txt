# The page that tests/bench/widget.ts measures the widget against: stock Dear ImGui, built as the widget is.
cmake_minimum_required(VERSION 3.25)
project(empty_imgui LANGUAGES CXX)

include(../../../cmake/sources.cmake)
fetch_source(imgui VERSION 1.92 SUITE forky GIT ocornut/imgui TAG v1.92.2b)

set(imgui_files imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_opengl3.cpp)
list(TRANSFORM imgui_files PREPEND "${imgui_source}/")
add_executable(empty_imgui main.cpp ${imgui_files})
target_include_directories(empty_imgui SYSTEM PRIVATE "${imgui_source}" "${imgui_source}/backends")
target_compile_definitions(empty_imgui PRIVATE NDEBUG IMGUI_IMPL_OPENGL_ES3 IMGUI_DISABLE_DEMO_WINDOWS
                           IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_FILE_FUNCTIONS)
target_compile_options(empty_imgui PRIVATE -Oz -msimd128 -fno-exceptions)
target_link_options(empty_imgui PRIVATE -Oz -sMODULARIZE -sEXPORT_NAME=drawEmptyPage -sSINGLE_FILE -sENVIRONMENT=web
                    -sALLOW_MEMORY_GROWTH -sFILESYSTEM=0 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)
