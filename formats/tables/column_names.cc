#include "formats/tables/column_names.h"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "absl/strings/ascii.h"

namespace snapgraph {
namespace {

using Words = std::vector<std::string>;
using Vocabulary = std::span<const std::string_view>;

template <class... Texts>
constexpr auto List(Texts... texts) {
  return std::array<std::string_view, sizeof...(Texts)>{texts...};
}

// Where a header has several candidates, the earlier word wins.
constexpr auto kSources = List("source", "src", "from", "sender", "origin", "follower", "citing",
                               "parent", "start", "head", "user");
constexpr auto kTargets =
    List("target", "tgt", "trg", "dst", "dest", "destination", "sink", "to", "receiver",
         "recipient", "followee", "followed", "cited", "child", "end", "tail", "friend");
constexpr auto kUsers =
    List("user", "uid", "customer", "visitor", "reviewer", "buyer", "member", "client", "session");
constexpr auto kItems = List("item", "iid", "product", "movie", "sku", "asin", "isbn", "book",
                             "song", "track", "video", "article", "artist", "game");
constexpr auto kWeights = List("weight", "weights", "wt", "w", "rating", "strength", "score",
                               "count", "value", "frequency");
constexpr auto kTimes = List("time", "timestamp", "ts", "date", "datetime", "year", "at", "epoch");
constexpr auto kLabels = List("id", "idx", "index", "key", "label", "type", "unnamed");
constexpr auto kFillers = List("id", "idx", "node", "vertex", "name", "key", "edge", "combined");
constexpr auto kRecords = List("node", "order", "transaction", "event");
constexpr auto kTypes = List("token", "float", "double", "int", "long", "string");

constexpr auto kStems = List("node", "id", "vertex", "name", "gene", "protein", "column", "col");

constexpr size_t kUnknown = std::numeric_limits<size_t>::max() / 4;

size_t Rank(Vocabulary vocabulary, std::string_view word) {
  const auto found = std::ranges::find(vocabulary, word);
  return found == vocabulary.end() ? kUnknown : found - vocabulary.begin();
}

bool HasAny(const Words& words, Vocabulary vocabulary) {
  return std::ranges::any_of(words,
                             [&](const auto& word) { return Rank(vocabulary, word) != kUnknown; });
}

// Lower-case words, cut at punctuation, at a capital after a small letter, and around digits.
Words Split(std::string_view name) {
  // RecBole and Neo4j put a type after the name, as in "rating:float".
  if (const size_t colon = name.rfind(':');
      colon != std::string_view::npos && Rank(kTypes, name.substr(colon + 1)) != kUnknown)
    name = name.substr(0, colon);
  // Trackers put an event's fields in such an object.
  if (name.starts_with("properties.") || name.starts_with("data."))
    name.remove_prefix(name.find('.') + 1);
  Words words;
  char previous = ' ';
  for (const char c : name) {
    const auto in_word = [](char x) { return absl::ascii_isalnum(x) || !absl::ascii_isascii(x); };
    if (in_word(c)) {
      if (!in_word(previous) || absl::ascii_isdigit(c) != absl::ascii_isdigit(previous) ||
          (absl::ascii_isupper(c) && absl::ascii_islower(previous))) {
        words.emplace_back();
      }
      words.back() += absl::ascii_tolower(c);
    }
    previous = c;
  }
  // "visitorid" is two words, and "madrid" one.
  if (!words.empty() && words.back().ends_with("id")) {
    const std::string stem = words.back().substr(0, words.back().size() - 2);
    const std::array<Vocabulary, 5> known = {kSources, kTargets, kUsers, kItems, kRecords};
    if (std::ranges::any_of(known, [&](Vocabulary each) { return Rank(each, stem) != kUnknown; })) {
      words.back() = stem;
      words.emplace_back("id");
    }
  }
  return words;
}

Words SignificantWords(std::string_view name) {
  Words words = Split(name);
  std::erase_if(words, [](const auto& word) { return Rank(kFillers, word) != kUnknown; });
  return words;
}

// How well two names, which may differ in one word only, fit two vocabularies. Lower is better.
size_t PairRank(const Words& a, const Words& b, Vocabulary firsts, Vocabulary seconds) {
  if (a.size() != b.size() || a.size() > 2 || HasAny(a, kTimes)) return kUnknown;
  // "user1" and "item1" are keys.
  const auto is_number = [](const std::string& word) {
    return word.size() == 1 || absl::ascii_isdigit(word[0]);
  };
  if (std::ranges::any_of(a, is_number)) return kUnknown;
  const auto [left, right] = std::ranges::mismatch(a, b);
  if (left == a.end() || !std::equal(left + 1, a.end(), right + 1)) return kUnknown;
  return 100 * a.size() + Rank(firsts, *left) + Rank(seconds, *right);
}

// Among pairs of equal rank, one with the same filler words wins, so that "source_id" goes with
// "target_id" and not with "target_name".
std::optional<Endpoints> FindPair(const std::vector<Words>& names,
                                  const std::vector<Words>& fillers, Vocabulary firsts,
                                  Vocabulary seconds, bool two_kinds) {
  std::optional<Endpoints> best;
  size_t best_rank = kUnknown;
  for (size_t i = 0; i < names.size(); ++i) {
    if (!HasAny(names[i], firsts)) continue;
    for (size_t j = 0; j < names.size(); ++j) {
      const size_t rank =
          2 * PairRank(names[i], names[j], firsts, seconds) + (fillers[i] == fillers[j] ? 0 : 1);
      if (rank < best_rank) {
        best = Endpoints{.source = i, .target = j, .two_kinds = two_kinds};
        best_rank = rank;
      }
    }
  }
  return best;
}

}  // namespace

std::optional<Endpoints> FindEndpoints(std::span<const std::string> names) {
  constexpr size_t kMaxColumns = 1024;  // The search is quadratic.
  std::vector<Words> significant;
  std::vector<Words> fillers;
  std::vector<size_t> ids;
  for (const std::string& name : names.first(std::min(names.size(), kMaxColumns))) {
    const Words words = Split(name);
    if (words.size() > 1 && words.back() == "id") ids.push_back(significant.size());
    significant.push_back(SignificantWords(name));
    std::ranges::copy_if(words, std::back_inserter(fillers.emplace_back()),
                         [](const auto& word) { return Rank(kFillers, word) != kUnknown; });
  }
  std::optional<Endpoints> ends = FindPair(significant, fillers, kSources, kTargets, false);
  if (!ends) ends = FindPair(significant, fillers, kUsers, kItems, true);
  if (!ends && ids.size() == 2) {
    ends = {.source = ids[0],
            .target = ids[1],
            .two_kinds = !NumberedStem(names[ids[0]], names[ids[1]])};
  }
  if (!ends || significant[ends->source] == Words{"source"}) return ends;
  const auto may_hold_nodes = [](const Words& words) {
    return !words.empty() && !HasAny(words, kTimes) && !HasAny(words, kWeights) &&
           !HasAny(words, kLabels);
  };
  const std::span before = std::span(significant).first(std::min(ends->source, ends->target));
  ends->doubtful = std::ranges::count_if(before, may_hold_nodes) >= 2;
  return ends;
}

std::optional<std::string> NumberedStem(std::string_view first, std::string_view second) {
  const Words a = Split(first);
  const Words b = Split(second);
  if (a.size() < 2 || a.size() != b.size() || a[0] != b[0]) return std::nullopt;
  const auto [left, right] = std::ranges::mismatch(a, b);
  if (left == a.end() || !std::equal(left + 1, a.end(), right + 1)) return std::nullopt;
  const bool numbered = (*left == "1" && *right == "2") || (*left == "a" && *right == "b");
  return numbered ? std::optional(a[0]) : std::nullopt;
}

bool IsCommonStem(std::string_view stem) { return Rank(kStems, stem) != kUnknown; }

bool NamesKind(std::string_view name, std::string_view kind) {
  const auto overlap = [&](const Words& a, const Words& b) {
    return std::ranges::find_first_of(a, b) != a.end();
  };
  const Words words = SignificantWords(name);
  const Words wanted = SignificantWords(kind);
  return overlap(words, wanted) || (HasAny(words, kUsers) && HasAny(wanted, kUsers)) ||
         (HasAny(words, kItems) && HasAny(wanted, kItems));
}

bool NamesOnlyKind(std::string_view name, std::string_view kind) {
  return SignificantWords(name).size() == 1 && NamesKind(name, kind);
}

std::optional<size_t> WeightRank(std::string_view name) {
  const Words words = SignificantWords(name);
  const size_t rank = words.size() == 1 ? Rank(kWeights, words[0]) : kUnknown;
  return rank == kUnknown ? std::nullopt : std::optional(rank);
}

std::optional<size_t> FindWeight(std::span<const std::string> names) {
  std::optional<size_t> best;
  size_t best_rank = kUnknown;
  for (size_t i = 0; i < names.size(); ++i) {
    if (const size_t rank = WeightRank(names[i]).value_or(kUnknown); rank < best_rank) {
      best = i;
      best_rank = rank;
    }
  }
  return best;
}

std::optional<size_t> TimeRank(std::string_view name) {
  Words words = Split(name);
  if (!HasAny(words, kTimes) || words == Words{"year"}) return std::nullopt;
  // "signup_date" is less likely to be the event's than "date" is.
  constexpr auto kPlain = List("event", "unix", "utc", "ms", "stamp", "created", "occurred");
  std::erase_if(words, [&](const auto& word) { return Rank(kPlain, word) != kUnknown; });
  if (words.size() > 1) return 2;
  return words[0] == "date" ? 1 : 0;
}

std::optional<size_t> EventRank(std::string_view name) {
  constexpr auto kEvents = List("event", "action", "behavior", "behaviour", "interaction", "type");
  const Words words = Split(name);
  const bool fits =
      words.size() == 1 || (words.size() == 2 && (words[1] == "type" || words[1] == "name"));
  const size_t rank = fits ? Rank(kEvents, words[0]) : kUnknown;
  return rank == kUnknown ? std::nullopt : std::optional(rank);
}

bool IsNeverNode(std::string_view name) {
  const Words words = Split(name);
  return words.empty() || words[0] == "unnamed" || Rank(kTimes, words.back()) != kUnknown;
}

bool IsNeverWeight(std::string_view name) {
  const Words words = Split(name);
  return words.empty() || HasAny(words, kTimes) || HasAny(words, kLabels);
}

}  // namespace snapgraph
