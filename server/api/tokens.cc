#include "server/api/tokens.h"

#include <openssl/crypto.h>
#include <openssl/sha.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "formats/io/line_reader.h"
#include "formats/tables/field_splitter.h"

namespace snapgraph {
namespace {

constexpr auto kRoleNames = std::to_array<std::string_view>({"", "read", "write", "admin"});

}  // namespace

std::string_view RoleName(Role role) { return kRoleNames[static_cast<size_t>(role)]; }

Tokens::Digest Tokens::DigestOf(std::string_view token) {
  Digest digest;
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(), digest.data());
  return digest;
}

absl::StatusOr<Tokens> Tokens::Read(const std::filesystem::path& path) {
  absl::StatusOr<LineReader> opened = LineReader::Open(path, "UTF-8");
  // What was given as its path may be a token.
  if (!opened.ok())
    return InvalidArgument(
        "cannot open the file of tokens; give --tokens the path of one that this user can read");
  LineReader& lines = *opened;
  Tokens tokens;
  SG_RETURN_IF_ERROR(lines.ForEach([&](std::string_view line) {
    const std::string role = absl::AsciiStrToLower(std::string(TakeWord(line)));
    if (role.empty() || role[0] == '#') return absl::OkStatus();
    const std::string_view token = TakeWord(line);
    const std::string_view rest = TrimBlanks(line);
    const auto* name = std::ranges::find(kRoleNames, role);
    if (name == kRoleNames.end() || (!rest.empty() && rest[0] != '#'))
      return InvalidArgument("write read, write or admin, then a blank, and then the token");
    const auto allowed = [](char c) {
      return absl::ascii_isalnum(c) ||
             std::string_view("-._~+/=").find(c) != std::string_view::npos;
    };
    if (token.size() < 16 || token.size() > 1024 || !std::ranges::all_of(token, allowed)) {
      return InvalidArgument(
          "a token is 16 to 1,024 letters, digits and -._~+/=, without quotes; make one with "
          "'openssl rand -hex 32'");
    }
    if (tokens.RoleOf(token) != Role::kNobody)
      return InvalidArgument("this token is listed twice; give each line its own");
    if (tokens.known_.size() == 1000) return InvalidArgument("there are over 1,000 tokens");
    tokens.known_.emplace_back(DigestOf(token), static_cast<Role>(name - kRoleNames.begin()));
    return absl::OkStatus();
  }));
  if (tokens.known_.empty())
    return lines.ErrorAt(0, "found no tokens; write a line such as 'admin TOKEN'");
  return tokens;
}

Role Tokens::RoleOf(std::string_view token) const {
  const Digest digest = DigestOf(token);
  int role = 0;
  for (const auto& [known, its_role] : known_)
    role |= static_cast<int>(its_role) *
            static_cast<int>(CRYPTO_memcmp(known.data(), digest.data(), digest.size()) == 0);
  return static_cast<Role>(role);
}

}  // namespace snapgraph
