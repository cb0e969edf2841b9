snapgraph_program(snapgraph
  SOURCES
    catalog_commands.cc
    descriptor_commands.cc
    embed_command.cc
    import_command.cc
    main.cc
    output.cc
    pagerank_command.cc
  PRIVATE snapgraph::client snapgraph::formats absl::strings CLI11::CLI11
          nlohmann_json::nlohmann_json)
