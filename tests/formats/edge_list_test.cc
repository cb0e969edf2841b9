#include "formats/graphs/edge_lists/edge_list.h"

#include "absl/strings/str_join.h"
#include "tests/support/status.h"
#include "tests/support/string_source.h"

namespace snapgraph {
namespace {

using Names = std::vector<std::string>;

struct Case {
  std::string file;
  std::string expected;  // The edges, as "source>target=weight", or a part of the error.
  EdgeListOptions options;
};

absl::StatusOr<std::string> Read(const Case& test) {
  LineReader lines(FileOf("edges.txt", test.file), "UTF-8");
  SG_ASSIGN_OR_RETURN(EdgeListReader reader, EdgeListReader::OpenPairs(lines, test.options));
  std::vector<std::string> edges;
  SG_RETURN_IF_ERROR(reader.ReadAll([&](const EdgeRow& row) {
    edges.push_back(absl::StrFormat("%s>%s", row.source, row.target));
    if (row.value.weight != 1) absl::StrAppendFormat(&edges.back(), "=%g", row.value.weight);
    return absl::OkStatus();
  }));
  return absl::StrJoin(edges, " ");
}

void ExpectEdges(const std::vector<Case>& cases) {
  for (const Case& test : cases) {
    const absl::StatusOr<std::string> edges = Read(test);
    EXPECT_EQ(edges.ok() ? *edges : edges.status().ToString(), test.expected) << test.file;
  }
}

void ExpectErrors(const std::vector<Case>& cases) {
  for (const Case& test : cases) {
    EXPECT_THAT(Read(test).status(), IsInvalid(test.expected)) << test.file;
  }
}

TEST(EdgeList, EverySpellingGivesTheSameGraph) {
  std::vector<Case> cases;
  for (const char* file : {
           "a\tb\t0.5\nb\tc\t2\n",
           "a,b,0.5\r\nb,c,2",
           "a;b;0,5\nb;c;2\n",
           "a|b|.5\nb|c|+2e0\n",
           "  a   b  0.5\nb c 2  \n",
           "a\t\tb 0.5\nb\tc\t2\n",
           "a , b , 0.5,\n,,,\n\n  \nb, c, 2,\n",
           R"("a","b","0,5")"
           "\n"
           R"("b","c","2")",
           "\"a\" \"b\" 0.5\n\"b\" \"c\" 2\n",
           "# made today\n% by me\na b 0.5\n#note\n# x y 3\nb c 2\n",
           "sep=;\na;b;0.5\nb;c;2\n",
           "\xEF\xBB\xBFSource,Target,Weight\na,b,0.5\nb,c,2\n",
           "FROM;TO;Value\na;b;0,5\nb;c;2\n",
           "src dst time weight\na b 1700000000 0.5\nb c 1700000001 2\n",
           "My network\nExported:,today,noon\n\nsource,target,weight\na,b,0.5\nb,c,2\n",
           ",weight,to_node,from_node\n0,0.5,b,a\n1,2,c,b\n",
           "Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,0.5\nb,c,Undirected,1,,2\n",
           "# src\tdst\tts\tweight\na\tb\t1\t0.5\nb\tc\t2\t2\n",
           "employee,manager,weight\na,b,0.5\nb,c,2\n",
           "protein1 protein2 score\na b 0.5\nb c 2\n",
           "from,to,weight\na,b,0.5\nfrom,to,weight\nb,c,2\n",
           "from,to,note,weight\na,b,\"one\ntwo, \"\"three\"\"\n# four\",0.5\nb,c,,2\n",
           "| from | to | weight |\n|---|---|---|\n| a | b | 0.5 |\n| b | c | 2 |\n",
           ",a,,b,0.5\n,b,,c,2\n",
           "a b 0.5 1700000000\nb c 2 1700000001\n",
           "source_id,source_name,target_name,target_id,weight\na,Al,Bo,b,0.5\nb,Bo,Cy,c,2\n",
           R"("from" "to" "weight")"
           "\n"
           R"("1" "a" "b" 0.5)"
           "\n"
           R"("2" "b" "c" 2)",
           "from,to,weight\na,b,0.5\n# checked, twice, today\nb,c,2\n",
       }) {
    cases.push_back({file, "a>b=0.5 b>c=2"});
  }
  ExpectEdges(cases);
}

TEST(EdgeList, KeysComeThroughUnchanged) {
  ExpectEdges({
      {"007\t7\nZoë\thttp://a/b?c\nsay \"hi\", ok\t7\n", "007>7 Zoë>http://a/b?c say \"hi\", ok>7"},
      {"\"say \"\"hi\"\", ok\",b\nb,5\" disk\n", "say \"hi\", ok>b b>5\" disk"},
      {"\"Weird Al\" Yankovic\tb\n", "\"Weird Al\" Yankovic>b"},
      {"Smith, John\tDoe, Jane\n", "Smith, John>Doe, Jane"},
      {"George Keith,William Penn\nGeorge Fox,Ann Lee\n",
       "George Keith>William Penn George Fox>Ann Lee"},
      {"\"New York\" \"Los Angeles\" 3\n", "New York>Los Angeles=3"},
      {"std::a,std::b\n", "std::a>std::b"},
      {"node1 node2\nnode2 node3\n", "node1>node2 node2>node3"},
      {"u v\nv w\n", "u>v v>w"},
      {"david madrid\nana lima\n", "david>madrid ana>lima"},
      {"=1+1,<b>\n", "=1+1><b>"},
  });
}

TEST(EdgeList, OptionsDecide) {
  const Names kinds = {"user", "item"};
  ExpectEdges({
      {"1 1\n", "user:1>item:1", {.kinds = kinds}},
      {"1::2::4::1700000000\n", "user:1>item:2=4", {.kinds = kinds}},
      {"movieId,userId,rating\n2,1,4\n", "user:1>item:2=4", {.kinds = kinds}},
      {"item_id,user_id\n2,1\n", "user:1>item:2", {.kinds = Names{"item", "user"}}},
      {"item_id,user_id\n2,1\n", "b:1>a:2", {.kinds = Names{"a", "b"}}},
      {"user1,item1\nuser2,item2\n",
       "user:user1>item:item1 user:user2>item:item2",
       {.kinds = kinds}},
      {"user:1 item:1\nuser:2 item:2\n", "user:1>item:1 user:2>item:2", {.kinds = kinds}},
      {"x,p,q\n0,a,b\n", "a>b", {.columns = {"p", "3"}}},
      {"1 2\n#3 4\n#my note\n", "1>2"},
      {"user_id,item_id\n1,2\n", "1>2", {.kinds = Names()}},
      {"a b -1\nb c 0\n", "a>b b>c", {.unweighted = true}},
      {"a b 1700000000\n", "a>b=1.7e+09", {.columns = {"1", "2", "3"}}},
      {"x,p,q,n\n0,a,b,3\n", "b>a=3", {.columns = {"Q", "p", "n"}}},
      {"a b\nb c extra\n", "a>b b>c", {.columns = {"1", "2"}}},
      {"source target\n", "source>target", {.has_header = false}},
      {"left right\na b\n", "a>b", {.has_header = true}},
      {"A title\n1,2\n", "1>2", {.skip_lines = 1}},
      {"#a #b\nc #a\n", "#a>#b c>#a", {.comment_marks = ""}},
      {"c d\n#a b\n", "c>d", {.comment_marks = "#"}},
      {"a;b;1,234\n", "a>b=1.234", {.decimal_mark = DecimalMark::kComma}},
      {"a b 0,5\n", "a>b=0.5", {.separator = " "}},
      {"7 7.0\n", "7>7.0", {.columns = {"1", "2"}}},
      {"from,to\n9,a,b\n", "a>b", {.has_header = true, .columns = {"2", "3"}}},
  });
}

TEST(EdgeList, WhatCouldMeanTwoThingsNamesTheOptionThatDecides) {
  ExpectErrors({
      {"a b 1700000000\nb c 1700000001\n", "is it a weight?"},
      {"user_id,item_id,rating,timestamp\n1,1,5,1700000000\n", "--kinds user,item"},
      {"author_id,paper_id\n1,1\n", "--kinds"},
      {"1::1::5::1700000000\n", "--kinds"},
      {"% bip unweighted\n1 1\n", "--kinds"},
      {"person,pal\n1,2\n2,3\n", "--header or --no-header"},
      {"source target\nsource a\n", "--header or --no-header"},
      {"the cat\nfrom to\nto the\n", "line 2"},
      {"My graph\na\tb\nb\tc\n", "--skip N"},
      {"target,weight\nb,2\n", "--header or --no-header"},
      {"By me, 2024\nSource,Target\na,b\n", "--skip 1", {.has_header = true}},
      {"employee,manager,from,to\na,b,2020,2021\n", "--columns"},
      {"gene1,gene2,pubmed_id,taxon_id\na,b,1,2\n", "--columns"},
      {"Vitamin A,Vitamin B\nIron,Zinc\n", "--header or --no-header"},
      {"p,q,amount\na,b,3\n", "--header or --no-header", {.unweighted = true}},
      {"1 -> 2\n", "--columns 1,3"},
      {"1\tlikes\t2\n2\tlikes\t3\n", "--columns 1,3"},
      {"0 1 {'weight': 2, 'color': 'red'}\n", "networkx format"},
      {"(1, 2)\n(2, 3)\n", "bracket"},
      {"a b;\nb c;\n", "closing mark"},
      {"1,2\n#N/A,5\n", "may be a comment or an edge"},
      {"a\tb\n##ing\tplay\n", "may be a comment or an edge"},
      {"# user item rating\n1,2,5\n", "--kinds"},
      {"1\t1\t5\t1700000000\n", "--kinds"},
      {"from,to,km\na,b,3\n", "--columns 1,2,3"},
      {"a b 1 2\n", "--columns"},
      {"a;b;1,234\n", "--decimal"},
      {"a;b;0,5\nb;c;1.5\n", "--decimal"},
      {"a b 0,5\nb c 1,5\n", "--separator"},
      {"fe80::1 fe80::2\n", "--separator"},
      {"c #a\n#a #b\n", "line 2: '#a #b' may be a comment or an edge"},
      {"#a #b\n", "--comments none"},
      {"from,to\n1,a,b\n", "more fields than the header", {.columns = {"from", "to"}}},
      {",source,target,weight,snapgraph directed\n0,a,b,1,\n",
       "an export whose columns were changed"},
      {"0,1\na,b\n", "--header or --no-header"},
      {",0,1\n0,a,b\n1,b,c\n", "--columns 2,3"},
      {"from,to\na,b\n# of items,c\n", "may be a comment or an edge"},
      {"a\tpp\tb\nb\tpp\tc\n", "--columns 1,3", {.unweighted = true}},
      {"from\tto\tnote\na\tb\t\"one\ntwo\tthree\"\n", "line 2: a quoted cell"},
      {"from,to\n1,2.0\n3,1.0\n", "'2.0' looks like an id that is missing or was rounded"},
      {"1 2\n2 1e+05\n", "--columns 1,2"},
      {"1 2\n2 NA\n", "'NA'"},
      {"1 US\n2 NA\n", "--columns 1,2"},
      {"%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", "mtx format"},
  });
}

TEST(EdgeList, AnErrorNamesTheFileTheLineAndTheRemedy) {
  ExpectErrors({
      {"a b 1\nb c -1\n", "edges.txt, line 2: the weight '-1'"},
      {"a b 1\nb c NaN\n", "--unweighted"},
      {"a b 1\nb c inf\n", "line 2"},
      {"a b heavy\nb c 1\n", "line 1: the weight 'heavy'"},
      {"a b 1e39\n", "float32", {.columns = {"1", "2", "3"}}},
      {"a b 1e-60\n", "float32"},
      {"a b\n\nc\n", "line 3: the row has 1 blank-separated field,"},
      {"a,b,1\nb,c,\nc,d,1\n", "line 2: the row has no weight"},
      {"a,b\nSmith, John,c\nc,d\n", "line 2: the row has 3"},
      {"a,b\n,c\n", "line 2: a node key is empty", {.kinds = Names{"x", "y"}}},
      {"a,b\n\"c,d\ne,f\n", "line 2: a quote"},
      {"a,b\n\"c\nd\",e\n", "line 2: the node key 'c\\x0ad' holds a line break"},
      {"", "no edges"},
      {"1,2\n2,3 # note\n", "line 2: a comment follows"},
      {"a b\n", "twice", {.columns = {"1", "1"}}},
      {"source,target\n", "no edges"},
      {"a b\n", "no column '3'", {.columns = {"1", "3"}}},
      {"a b\n", "no column '0'", {.columns = {"0", "1"}}},
      {"a b\n", "two names", {.kinds = Names{"x"}}},
  });
}

}  // namespace
}  // namespace snapgraph
