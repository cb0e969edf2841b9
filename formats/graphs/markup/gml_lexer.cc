#include "formats/graphs/markup/gml_lexer.h"

#include <unicode/unistr.h>

#include <charconv>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/str_split.h"

namespace snapgraph {
namespace {

std::optional<char32_t> EntityValue(std::string_view name) {
  static const auto named = [] {
    std::map<std::string, char32_t, std::less<>> table = {
        {"amp", '&'}, {"quot", '"'}, {"apos", '\''}, {"lt", '<'}, {"gt", '>'}};
    char32_t code = 0xA0;  // The upper part of ISO 8859-1, in order.
    for (const absl::string_view word : absl::StrSplit(
             "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr "
             "deg "
             "plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 "
             "iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml "
             "Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash "
             "Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring "
             "aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve "
             "oacute ocirc otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml",
             ' ')) {
      table.emplace(word, code++);
    }
    return table;
  }();
  if (const auto found = named.find(name); found != named.end()) return found->second;
  if (!name.starts_with('#')) return std::nullopt;
  const bool hex = name.starts_with("#x") || name.starts_with("#X");
  uint32_t code = 0;
  const auto [end, error] =
      std::from_chars(name.begin() + (hex ? 2 : 1), name.end(), code, hex ? 16 : 10);
  if (error != std::errc() || end != name.end() || code > 0x10FFFF || U_IS_SURROGATE(code))
    return std::nullopt;
  return code;
}

bool IsGmlSpace(int c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

}  // namespace

std::string ResolveEntities(std::string_view text) {
  constexpr size_t kLongestEntity = 12;
  std::string resolved;
  for (size_t start = 0; (start = text.find('&')) != std::string_view::npos;) {
    resolved += text.substr(0, start);
    text.remove_prefix(start + 1);
    const size_t end = text.substr(0, kLongestEntity).find(';');
    const auto code =
        end == std::string_view::npos ? std::nullopt : EntityValue(text.substr(0, end));
    icu::UnicodeString(static_cast<UChar32>(code.value_or('&'))).toUTF8String(resolved);
    if (code) text.remove_prefix(end + 1);
  }
  return resolved.append(text);
}

int GmlLexer::Peek() {
  while (piece_.empty() && status_.ok()) {
    const absl::StatusOr<std::string_view> next = input_.NextText();
    status_ = next.status();
    piece_ = next.value_or("");
    if (piece_.empty()) break;
    if (!std::exchange(started_, true) && piece_.starts_with(kByteOrderMark))
      piece_.remove_prefix(kByteOrderMark.size());
  }
  return piece_.empty() ? kEndOfText : static_cast<unsigned char>(piece_[0]);
}

void GmlLexer::Skip() {
  if (piece_[0] == '\r' || (piece_[0] == '\n' && previous_ != '\r')) ++line_;
  previous_ = piece_[0];
  piece_.remove_prefix(1);
}

absl::Status GmlLexer::ReadWhile(bool (*belongs)(int)) {
  text_.clear();
  for (int c = 0; (c = Peek()) != kEndOfText && belongs(c); Skip()) {
    if (text_.size() == kMaxLineBytes)
      return InvalidArgument("a word or a string is longer than 1 MiB; is a quote missing?");
    text_ += static_cast<char>(c);
  }
  return absl::OkStatus();
}

absl::StatusOr<GmlLexer::Token> GmlLexer::Scan() {
  for (int c = 0; IsGmlSpace(c = Peek()) || c == '#';) {
    Skip();
    if (c == '#') SG_RETURN_IF_ERROR(ReadWhile([](int x) { return x != '\n' && x != '\r'; }));
  }
  const int c = Peek();
  if (c == kEndOfText) return Token::kEnd;
  if (c == '[' || c == ']' || c == '"') Skip();
  if (c == '[') return Token::kOpen;
  if (c == ']') return Token::kClose;
  if (c != '"') {
    SG_RETURN_IF_ERROR(
        ReadWhile([](int x) { return !IsGmlSpace(x) && x != '[' && x != ']' && x != '"'; }));
    return Token::kWord;
  }
  SG_RETURN_IF_ERROR(ReadWhile([](int x) { return x != '"'; }));
  if (Peek() == kEndOfText) return InvalidArgument("a quote is never closed; fetch the file again");
  Skip();
  if (text_.find('&') != std::string::npos) text_ = ResolveEntities(text_);
  return Token::kString;
}

absl::StatusOr<GmlLexer::Token> GmlLexer::Next() {
  absl::StatusOr<Token> token = Scan();
  SG_RETURN_IF_ERROR(status_);
  SG_RETURN_IF_ERROR(input_.Locate(line_, token.status()));
  return token;
}

}  // namespace snapgraph
