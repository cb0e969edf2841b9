snapgraph_library(formats
  SOURCES
    column_names.cc
    edge_layout.cc
    edge_list.cc
    field_splitter.cc
    input_file.cc
    key_list.cc
    line_reader.cc
    npy_points.cc
    npy_writer.cc
    output_file.cc
    point_file.cc
    table_sample.cc
    text_points.cc
    tu_collection.cc
    weights.cc
  PUBLIC snapgraph::base
  PRIVATE absl::strings ICU::uc ZLIB::ZLIB ${CSV_LIBRARY})
