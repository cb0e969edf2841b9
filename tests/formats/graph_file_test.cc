#include "formats/graphs/graph_file.h"

#include <set>

#include "absl/strings/str_join.h"
#include "tests/support/status.h"
#include "tests/support/string_source.h"

namespace snapgraph {
namespace {

using Kinds = std::vector<std::string>;

// Spells a graph as its edges, "a-b" or "a>b=2", and then its nodes without edges.
class Spelling final : public GraphSink {
 public:
  absl::Status Begin(const GraphTraits& traits) override {
    joint_ = traits.directed ? ">" : "-";
    return absl::OkStatus();
  }

  absl::Status AddNode(std::string_view key, bool hidden) override {
    nodes_.insert(std::string(key) + (hidden ? "!" : ""));
    return absl::OkStatus();
  }

  absl::Status AddAttributes(NodeAttributes node) override { return AddNode(node.key, false); }

  absl::Status AddEdge(std::string_view source, std::string_view target, EdgeValue value) override {
    words_.push_back(absl::StrFormat("%s%s%s", source, joint_, target));
    if (value.weight != 1) absl::StrAppendFormat(&words_.back(), "=%g", value.weight);
    ends_.insert({std::string(source), std::string(target)});
    return absl::OkStatus();
  }

  std::string Finish() {
    std::ranges::set_difference(nodes_, ends_, std::back_inserter(words_));
    return absl::StrJoin(words_, " ");
  }

 private:
  const char* joint_ = "";
  std::vector<std::string> words_;
  std::set<std::string> nodes_;
  std::set<std::string> ends_;
};

struct FileCase {
  std::string text;
  std::string expected;  // The graph's spelling and any notes, or after "!" a part of the error.
  std::function<void(GraphFileOptions&)> set = [](GraphFileOptions&) {};
};

// Each case is read whole, and a byte at a time.
void ExpectFiles(const char* name, const std::vector<FileCase>& cases) {
  for (const auto& [text, expected, set] : cases) {
    for (const size_t piece : {size_t{1} << 16, text.size() < 10'000 ? 1 : size_t{999}}) {
      SCOPED_TRACE(text.substr(0, 300));
      GraphFileOptions options;
      set(options);
      Spelling graph;
      const absl::StatusOr<GraphFileReport> report =
          ReadGraph(FileOf(name, text, piece), options, graph);
      if (expected.starts_with('!')) {
        EXPECT_THAT(report.status(), IsInvalid(expected.substr(1)));
      } else {
        EXPECT_EQ(report.ok() ? graph.Finish() + (report->notes.empty() ? "" : " (note)")
                              : report.status().ToString(),
                  expected);
      }
    }
  }
}

void Directed(GraphFileOptions& options) { options.directed = true; }
void Undirected(GraphFileOptions& options) { options.directed = false; }
void Unweighted(GraphFileOptions& options) { options.unweighted = true; }
void ById(GraphFileOptions& options) { options.keys_from = "id"; }
void TwoKinds(GraphFileOptions& options) { options.kinds = Kinds{"u", "i"}; }

std::string Repeat(std::string_view text, size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(GraphFile, BannersOfKonectAndSnap) {
  ExpectFiles("out.x", {
                           {"% bip unweighted\n1 1\n", "left:1-right:1 (note)"},
                           {"% bip unweighted\n1 1\n", "u:1-i:1", TwoKinds},
                           {"% bip unweighted\n1 1\n", "1-1", [](auto& o) { o.kinds = Kinds(); }},
                           {"% asym posweighted\n1 2 3 1700000000\n", "1-2=3 (note)"},
                           {"# Directed graph: x\n1\t2\n", "1-2 (note)"},
                           {"# Directed graph: x\n1\t2\n", "1>2", Directed},
                           {"%bip\n1 1\n", "left:1-right:1 (note)"},
                           {"Source,Target,Type\na,b,Directed\n", "a-b (note)"},
                           {std::string(257, '\0') + "ustar  ", "!tar archive"},
                       });
}

TEST(GraphFile, AnExportBringsItsTraitsAndItsNodes) {
  const std::string rows = "\na,b,2,\n'=1,'=1,0,\nb,b,0,hidden\n";
  ExpectFiles(
      "x.csv",
      {
          {"source,target,weight,snapgraph directed" + rows, "a>b=2 =1 b!"},
          {"source,target,weight,snapgraph directed" + rows, "a-b=2 =1 b!", Undirected},
          {"source,target,weight,snapgraph undirected" + rows, "a>b=2 b>a=2 =1 b!", Directed},
          {"source,target,weight,snapgraph undirected" + rows, "a-b =1 b!", Unweighted},
          {"source;target;weight;snapgraph undirected\r\na;b;0,5\r\n", "a-b=0.5"},
          {"source,target,weight,snapgraph undirected\n", ""},
          {"source,target,weight,snapgraph undirected" + rows, "!leave --kinds out", TwoKinds},
          {"source,target,weight,snapgraph sideways" + rows, "!'sideways' is not understood"},
      });
}

TEST(GraphFile, Networkx) {
  const auto by_km = [](auto& o) { o.weight_from = "km"; };
  ExpectFiles("x.txt",
              {
                  {"a b {'weight': 2}\nb c {}\n", "a-b=2 b-c"},
                  {"New York\tb\t{\"weight\": np.int64(2)}\n", "New York-b=2"},
                  {"a,b,{'x': {'weight': 5}, 'y': \"'weight': 6\"}\n", "a-b"},
                  {"a b {'km': 3}\n", "a-b (note)"},
                  {"a b {'km': 3, 'weight': 2}\n", "a-b=3", by_km},
                  {"a b {'weight': 2}\n", "!no edge has the attribute 'km'", by_km},
                  {"a b {'weight': 2}\nb c {'weight': -1}\n", "!line 2: the weight '-1'"},
                  {"a b {'weight': 2}\nb c\n", "!line 2: the row does not end in a dictionary"},
                  {"New York b {}\n", "!is not two nodes"},
                  {"a b {'x': " + Repeat("[", 200) + Repeat("]", 200) + "}\n", "!nests over 100"},
              });
}

TEST(GraphFile, AdjacencyList) {
  ExpectFiles("x.adjlist",
              {
                  {"a b c\nb\nd\n", "a-b a-c d"},
                  {"1: [2, 3]\n4: []\n", "1-2 1-3 4"},
                  {"New York\tb\tc d\n", "New York-b New York-c d"},
                  {"1 1 2\n", "u:1-i:1 u:1-i:2", TwoKinds},
                  {"a b\n#c d\n", "!may be a comment or an edge"},
                  {"#x.py\n# GMT today\n#\n%a b\nb c\n", "!may be a comment or an edge"},
                  {"(0, 0) (0, 1)\n(0, 1)\n", "!--separator"},
                  {Repeat("1 2\n", 1001) + "Smith,J Doe,A\n", "!line 1002"},
                  {"a -> b c\n", "!would become a node"},
                  {"a,b\nc d\n", "!--separator"},
              });
  ExpectFiles("x.txt", {
                           {"1 2 3 4\n2 3\n3 4 5\n", "!--format adjlist"},
                           {"1 2 3\n2 3\n", "1-2 1-3 2-3", [](auto& o) { o.format = "adjlist"; }},
                           {"1 2\n", "!is no format", [](auto& o) { o.format = "dot"; }},
                       });
}

TEST(GraphFile, AFormatThatIsNotReadIsNotTakenForEdges) {
  ExpectFiles("x.tgf", {{"1 Ann\n2 Bo\n#\n1 2\n", "!.tgf files are not read"}});
}

TEST(GraphFile, MatrixMarket) {
  const std::string banner = "%%MatrixMarket matrix coordinate ";
  ExpectFiles(
      "x.txt",
      {
          {banner + "pattern symmetric\n3 3 1\n2 1\n", "2-1 3"},
          {banner + "real symmetric\n2 2 2\n2 1 4\n1 1 5\n", "2>1=4 1>2=4 1>1=5", Directed},
          {banner + "integer general\n2 2 1\n1 2 3\n", "1-2=3 (note)"},
          {banner + "pattern general\n1 2 1\n1 1\n", "row:1-column:1 column:2 (note)"},
          {banner + "pattern general\n1 1 1\n1 1\n", "u:1-i:1", TwoKinds},
          {"%%MatrixMarket matrix array real general\n2 2\n0\n3\n0\n0\n", "2>1=3", Directed},
          {banner + "complex hermitian\n2 2 1\n2 1 1 1\n", "!--unweighted"},
          {banner + "complex hermitian\n2 2 1\n2 1 1 1\n", "2-1", Unweighted},
          {banner + "real general\n2 2 2\n1 2 1\n", "!ends after 1"},
          {banner + "real general\n2 2 1\n1 2 1\n2 1 1\n", "!line 4: the file declares 1 entries"},
          {banner + "real general\n2 2 1\n0 1 1\n", "!counts from 1"},
          {banner + "pattern general\n4000000000 4000000000 1\n1 2\n", "!over 10 million"},
          {banner + "pattern general\n2 2 1\n1 2\n", "!--columns does not apply",
           [](auto& o) { o.columns = {"1", "2"}; }},
      });
  ExpectFiles("x.mtx", {{"2 2 1\n1 2\n", "!--format edges"}});
}

TEST(GraphFile, Metis) {
  ExpectFiles("x.graph", {
                             {"4 2\n2\n1 4\n\n2\n", "1-2 2-4 3"},
                             {"3 1\n2\n1\n", "1-2 3"},
                             {"2 1 11 2\n7 7 2 5\n8 8 1 5\n", "1-2=5"},
                             {"3 2\n2 3\n1\n\n", "!not listed alike"},
                             {"3 3\n2 3\n1\n1\n", "!declares 3 edges, and there are 2"},
                             {"4 3\n2 3\n1\n", "!ends after 2"},
                             {"1 2\n2 3\n3 1\n", "1-2 2-3 3-1"},
                         });
  ExpectFiles("x.txt", {
                           {"3 2\n2 3\n1\n1\n", "1-2 1-3"},
                           {"3 3\n2 3\n1 3\n1 2\n", "!--format metis or --format edges"},
                       });
}

TEST(GraphFile, Pajek) {
  const std::string nodes = "*Vertices 3\n1 \"a \"x\"y\"\n2 b\n";
  ExpectFiles("x.net", {
                           {nodes + "*Edges\n1 2 2.5\n", "a \"x\"y-b=2.5 3"},
                           {nodes + "*Arcs\n1 2\n*Edges\n2 3\n", "1>2 2>3 3>2", ById},
                           {nodes + "*Edges\n2 3\n*Arcs\n1 2\n", "!--directed or --undirected"},
                           {nodes + "*Arcslist\n1 2 3\n", "1>2 1>3", ById},
                           {"*vertices 2\n*matrix\n0 2\n0 0\n", "1>2=2"},
                           {"*Vertices 3 1\n1 a\n2 a\n3 b\n*Edges\n1 2\n", "u:a-i:a i:b", TwoKinds},
                           {"*Vertices 2\n1 a\n2 a\n*Edges\n", "!--keys-from id"},
                           {"*Vertices 2\n1 2\n*Edges\n", "!--keys-from id"},
                           {nodes + "*Edges\n1 4\n", "!line 5: '4' is not a node's number"},
                           {nodes, "!found no *Edges"},
                           {"*Vertices 1\n1 New York\n*Edges\n", "!put it in quotes"},
                       });
}

TEST(GraphFile, Gml) {
  const std::string nodes = R"(node [ id 0 label "Zo&#235; &amp; ]" ] node [ id 1 ] )";
  const std::string edge = "edge [ source 0 target 1 weight 2 ] ";
  ExpectFiles("x.txt",
              {
                  {"graph [ " + nodes + edge + "]", "Zoë & ]-1=2"},
                  {"graph [ directed 1 " + nodes + edge + "]", "0>1=2", ById},
                  {"graph [ " + nodes + edge + "directed 1 ]", "!pass --directed"},
                  {"graph [ " + nodes + edge, "!ends inside a list"},
                  {"graph [ " + edge + nodes + "]", "!list the nodes first"},
                  {"graph [ node [ id 0 label \"a\" ]\nnode [ id 1 label \"a\" ] ]",
                   "!line 2: two nodes are both called 'a'"},
                  {"graph [ " + nodes + "] graph [ ]", "!a second graph"},
                  {"graph [ " + Repeat("x [ ", 200), "!nest over 100"},
                  {"graph [ node [ id 0 label \"" + std::string(5000, 'x') + "\" ] ]", "!4096"},
              });
}

TEST(GraphFile, Graphml) {
  const auto file = [](const std::string& body, const std::string& way = "undirected") {
    return R"(<graphml><key id="w" for="edge" attr.name="weight"/><key id="n" for="node" attr.name="name"/><graph edgedefault=")" +
           way + "\">" + body + "</graph></graphml>";
  };
  const std::string edge = R"(<edge source="a" target="&lt;b&gt;"><data key="w">2</data></edge>)";
  const std::string named = R"(<node id="a"><data key="n">Ann</data></node>)";
  ExpectFiles(
      "x.txt",
      {
          {file(edge + R"(<node id="c"/>)"), "a-<b>=2 c"},
          {file(edge, "directed"), "a><b>=2"},
          {file(named), "a (note)"},
          {file(named), "Ann", [](auto& o) { o.keys_from = "name"; }},
          {R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + file("<node id=\"Zo\xEB\"/>"), "Zoë"},
          {file(edge + R"(<edge source="a" target="c" directed="true"/>)"),
           "!--directed or --undirected"},
          {file(edge).substr(0, file(edge).size() - 5), "!XML"},
          {file(R"(<edge source="a" target="c" directed="True"/>)"), "a>c"},
          {file(
               R"(<node id="n0"><data key="g"><y:Shape xmlns:y="y"><y:NodeLabel>Ann<y:M/> </y:NodeLabel></y:Shape></data></node>)"),
           "Ann", [](auto& o) { o.keys_from = "label"; }},
          {file("<hyperedge/>"), "!hyperedge"},
          {"<?xml version=\"1.0\"?><gexf/>", "!save the graph as GraphML"},
          {file(Repeat("<x>", 200)), "!nest over 100"},
          {R"(<!DOCTYPE graphml [<!ENTITY e SYSTEM "secret.txt">]>)" +
               file(R"(<node id="a">&e;</node>)"),
           "!entit"},
      });
}

}  // namespace
}  // namespace snapgraph
