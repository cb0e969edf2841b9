#include "server/http/pages.h"

#include <map>
#include <string>

#include "absl/strings/str_format.h"
#include "server/http/embedded.h"
#include "server/http/openapi.h"

namespace snapgraph {
namespace {

// Nothing but the server's own files may run or load, and no text may become markup.
constexpr std::string_view kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'";

struct Page {
  std::string_view type;
  std::string_view bytes;
  std::string tag;
};

const std::map<std::string, Page, std::less<>>& Pages() {
  static const std::string openapi = OpenApiJson();
  static const auto pages = [] {
    const std::map<std::string_view, std::string_view> types = {
        {".css", "text/css; charset=utf-8"},   {".csv", "text/csv; charset=utf-8"},
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},         {".svg", "image/svg+xml"}};
    std::map<std::string, Page, std::less<>> all;
    const auto add = [&](std::string_view name, std::string_view bytes) {
      all["/" + std::string(name == "index.html" ? "" : name)] = {
          types.at(name.substr(name.rfind('.'))), bytes,
          absl::StrFormat("\"%x\"", std::hash<std::string_view>()(bytes))};
    };
    for (const EmbeddedFile& file : ConsoleFiles()) add(file.name, file.bytes);
    add("openapi.json", openapi);
    return all;
  }();
  return pages;
}

}  // namespace

bool IsPage(std::string_view path) { return Pages().contains(path); }

Async<> ServePage(std::string_view path, HttpConnection& connection) {
  const Page& page = Pages().find(path)->second;
  http::fields& headers = connection.reply_headers();
  headers.set("Content-Security-Policy", kContentPolicy);
  headers.set("Referrer-Policy", "no-referrer");
  headers.set(http::field::cache_control, "no-cache");
  headers.set(http::field::etag, page.tag);
  if (connection.header("if-none-match") == page.tag) return connection.Reply(304, {}, {});
  return connection.Reply(200, page.type, page.bytes);
}

}  // namespace snapgraph
