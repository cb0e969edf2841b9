#include <memory>

#include "base/text.h"
#include "client/cli/command.h"
#include "client/cli/input_arguments.h"
#include "client/cli/output/signatures.h"
#include "formats/vectors/point_file.h"

namespace snapgraph::cli {
namespace {

using Request = v1::DescribePointsRequest;

struct ImdArguments {
  std::vector<std::string> paths;
  PointFileOptions file;
  Request::Header header;
};

absl::StatusOr<v1::Signature> Describe(const Client& client, Request::Header header,
                                       const std::string& path, const PointRows& points) {
  header.set_points(points.size());
  header.set_dim(points.dim());
  absl::StatusOr<v1::Signature> signature = client.DescribePoints(header, points.ToFloats());
  if (absl::IsInvalidArgument(signature.status()))
    return InvalidArgument("%s: %s", Printable(path), signature.status().message());
  return signature;
}

absl::Status Imd(const Session& session, const ImdArguments& arguments) {
  const auto& [paths, file, header] = arguments;
  if (paths.size() == 2 && header.options().descriptor_type() > v1::DESCRIPTOR_TYPE_HEAT) {
    return InvalidArgument("IMD compares heat traces; other descriptors are for one file");
  }
  std::vector<PointRows> clouds;
  for (const std::string& path : paths) {
    SG_ASSIGN_OR_RETURN(clouds.emplace_back(), ReadPoints(path, file));
    if (!session.json)
      absl::PrintF("Read %s of %s from %s\n", Count(clouds.back().size(), "point"),
                   Count(clouds.back().dim(), "dimension"), Printable(path));
  }
  v1::CompareSignaturesRequest request;
  SG_ASSIGN_OR_RETURN(*request.mutable_first(),
                      Describe(session.client, header, paths[0], clouds[0]));
  if (paths.size() == 1) {
    PrintSignature(request.first(), {{"points", clouds[0].size()}, {"dim", clouds[0].dim()}},
                   session.json);
    return absl::OkStatus();
  }
  SG_ASSIGN_OR_RETURN(*request.mutable_second(),
                      Describe(session.client, header, paths[1], clouds[1]));
  request.set_metric(v1::METRIC_IMD);
  SG_ASSIGN_OR_RETURN(const v1::CompareSignaturesResponse reply,
                      session.client.CompareSignatures(request));
  Json interval = Json::object();
  if (reply.has_low()) interval = {{"low", reply.low()}, {"high", reply.high()}};
  PrintDistance(reply.distance(), reply.error(), request.first(), request.second(), session.json,
                interval);
  if (!reply.has_low() && !header.no_resampling() && !session.json)
    absl::FPrintF(stderr,
                  "An interval takes clouds of about equal size, 20 points for each neighbour, "
                  "and the default options.\n");
  if (reply.has_low() && !session.json)
    absl::PrintF("Between their distributions it is %.3g to %.3g (95%%, by resampling)%s\n",
                 reply.low(), reply.high(),
                 reply.low() == 0 ? ", so they may be samples of one." : ".");
  return absl::OkStatus();
}

}  // namespace

Action DeclareImd(CLI::App& command) {
  const auto arguments = std::make_shared<ImdArguments>();
  Request::Header& header = arguments->header;
  PointFileOptions& file = arguments->file;
  command
      .add_option("FILE", arguments->paths,
                  "One or two point clouds: .npy, or delimited text with a point a row")
      ->required()
      ->expected(1, 2);
  AddField(command, "--neighbors", header, &Request::Header::set_neighbors,
           "How many nearest points each is joined to [5]");
  AddChoice(command, "--search", header, &Request::Header::set_search,
            {{"auto", Request::SEARCH_UNSPECIFIED},
             {"exact", Request::SEARCH_EXACT},
             {"approximate", Request::SEARCH_APPROXIMATE}},
            "auto is exact while that takes seconds [auto]");
  AddFlag(command, "--no-resampling", header, &Request::Header::set_no_resampling,
          "Leave out the interval, to save time");
  AddSignatureOptions(command, *header.mutable_options());
  command.option_defaults()->group("Layout (worked out unless given)");
  AddTextOptions(command, file);
  AddDropColumns(command, file.dropped, "Those that are no coordinates, as in 1,5; or none");
  command.option_defaults()->group("Options");
  return [arguments](const Session& session) { return Imd(session, *arguments); };
}

}  // namespace snapgraph::cli
