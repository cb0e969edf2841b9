#ifndef SNAPGRAPH_SERVER_HTTP_EMBEDDED_H_
#define SNAPGRAPH_SERVER_HTTP_EMBEDDED_H_

#include <span>
#include <string_view>

namespace snapgraph {

// A file that the build has put into the program; see cmake/Embed.cmake.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

// The console's files, by the paths that they are served at.
std::span<const EmbeddedFile> ConsoleFiles();

// One file: the API's .proto files with their comments, as a FileDescriptorSet.
std::span<const EmbeddedFile> ApiDescriptors();

}  // namespace snapgraph

#endif  // SNAPGRAPH_SERVER_HTTP_EMBEDDED_H_
