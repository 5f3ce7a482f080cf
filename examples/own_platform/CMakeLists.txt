cmake_minimum_required(VERSION 3.20)
project(own_platform LANGUAGES CXX)

if(NOT TARGET isovp::coprocessor)
    find_package(isovp 0.1 REQUIRED)
endif()
add_executable(own_platform main.cpp)
target_link_libraries(own_platform PRIVATE isovp::coprocessor)
