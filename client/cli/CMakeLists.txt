snapgraph_program(snapgraph
  SOURCES
    arguments.cc
    batch_sender.cc
    catalog_commands.cc
    descriptor_commands.cc
    embed_command.cc
    import_command.cc
    link_command.cc
    main.cc
    neighbors_command.cc
    output.cc
    pagerank_command.cc
    recommend_command.cc
    vector_output.cc
    write_commands.cc
  PRIVATE snapgraph::client snapgraph::formats absl::strings CLI11::CLI11
          nlohmann_json::nlohmann_json)
