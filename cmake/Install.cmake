# What `cmake --install` installs, and the two Debian packages that `cpack` makes of it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(SNAPGRAPH_BUILD_PROGRAMS)
  install(TARGETS snapgraphd snapgraph COMPONENT programs)
  install(FILES LICENSE README.md CHANGELOG.md TYPE DOC COMPONENT programs)
  install(DIRECTORY docs TYPE DOC COMPONENT programs)
endif()

# Headers keep the paths that they have here, under a root of their own.
set(headers "${CMAKE_INSTALL_INCLUDEDIR}/snapgraph")
set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Snapgraph")
foreach(library base proto client)
  set_target_properties(snapgraph_${library} PROPERTIES EXPORT_NAME ${library})
  install(TARGETS snapgraph_${library} EXPORT SnapgraphTargets COMPONENT library
          INCLUDES DESTINATION "${headers}")
endforeach()
install(FILES base/reason.h DESTINATION "${headers}/base" COMPONENT library)
install(FILES client/cpp/client.h client/cpp/options.h DESTINATION "${headers}/client/cpp"
        COMPONENT library)
install(DIRECTORY "${PROJECT_BINARY_DIR}/proto/snapgraph" proto/snapgraph DESTINATION "${headers}"
        COMPONENT library FILES_MATCHING PATTERN "*.h" PATTERN "*.proto")
install(EXPORT SnapgraphTargets NAMESPACE snapgraph:: DESTINATION "${package}" COMPONENT library)
write_basic_package_version_file(SnapgraphConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/SnapgraphConfig.cmake "${PROJECT_BINARY_DIR}/SnapgraphConfigVersion.cmake"
        DESTINATION "${package}" COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Snapgraph developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Graph recommendations, embeddings and signatures on demand")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME snapgraph)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_RECOMMENDS ca-certificates)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "The server and the command line.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libsnapgraph-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libabsl-dev, libgrpc++-dev, libicu-dev, libprotobuf-dev, protobuf-compiler-grpc")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The C++ client library.")
include(CPack)
