#include <memory>

#include "client/cli/commands/job.h"

namespace snapgraph::cli {
namespace {

Action Trains(const std::shared_ptr<v1::TrainModelRequest>& request,
              const std::shared_ptr<bool>& detach) {
  return [request, detach](const Session& session) -> absl::Status {
    const auto begin = [&] { return session.client.TrainModel(*request); };
    SG_ASSIGN_OR_RETURN(const v1::Job job, begin());
    return FollowJob(session, job, *detach, begin);
  };
}

}  // namespace

Action DeclareTrain(CLI::App& command) {
  using Options = v1::TrainOptions;
  const auto request = std::make_shared<v1::TrainModelRequest>();
  const auto detach = std::make_shared<bool>();
  Options& options = *request->mutable_options();
  AddGraph(command, *request->mutable_graph());
  AddChoice(command, "--method", options, &Options::set_method,
            {{"verse", v1::TRAIN_METHOD_VERSE},
             {"fverse", v1::TRAIN_METHOD_FVERSE},
             {"frede", v1::TRAIN_METHOD_FREDE},
             {"dmon", v1::TRAIN_METHOD_DMON},
             {"leiden", v1::TRAIN_METHOD_LEIDEN}},
            "What to train")
      ->required();
  AddModel(command, *request->mutable_model(),
           "The model's name; one that has it is replaced on success")
      ->required();
  command.add_flag("--detach", *detach, "Print the job, and do not wait for it");
  command.add_flag_function(
      "--index,!--no-index", [request](int64_t sign) { request->set_index(sign > 0); },
      "Whether to build an index for similar [from 50,000 nodes on]");
  AddField(command, "--dim", options, &Options::set_dim, "The vectors' length [128; dmon 512]");
  AddField(command, "--seed", options, &Options::set_seed, "Seeds all that is random [0]");
  AddField(command, "--alpha", options, &Options::set_alpha, "The chance that a walk stops [0.15]");
  AddField(command, "--rate", options, &Options::set_rate,
           "The learning rate [0.0025; fverse 0.01; dmon 0.001]");
  AddField(command, "--epochs", options, &Options::set_epochs,
           "Passes over all nodes [fverse 100; dmon 1000]");
  command.option_defaults()->group("VERSE");
  AddChoice(command, "--similarity", options, &Options::set_similarity,
            {{"pagerank", v1::NODE_SIMILARITY_PAGERANK},
             {"adjacency", v1::NODE_SIMILARITY_ADJACENCY},
             {"simrank", v1::NODE_SIMILARITY_SIMRANK}},
            "What the vectors predict [pagerank]");
  AddField(command, "--order", options, &Options::set_order,
           "2 gives nodes a second vector, by which they are predicted [1]");
  AddField(command, "--samples", options, &Options::set_samples,
           "Similar nodes to draw for each node [100000]");
  AddField(command, "--negatives", options, &Options::set_negatives,
           "Random nodes for each similar one [3]");
  AddFlag(command, "--one-thread", options, &Options::set_one_thread,
          "Train on one thread, so that the result repeats");
  command.option_defaults()->group("FREDE");
  AddField(command, "--rows", options, &Options::set_rows,
           "Stop when this share of the rows is done [1]");
  AddField(command, "--checkpoint-seconds", options, &Options::set_checkpoint_seconds,
           "Publish the model this often on the way [never]");
  AddFlag(command, "--resume", options, &Options::set_resume, "Go on from the model as it is");
  AddField(command, "--shards", options, &Options::set_shards,
           "Deal the rows out to this many shards [1]");
  AddField(command, "--shard", options, &Options::set_shard,
           "Take only this shard's rows, from 0 [all]");
  const auto merge = [&options](const std::vector<std::string>& names) {
    options.mutable_merge()->Add(names.begin(), names.end());
  };
  command
      .add_option_function<std::vector<std::string>>(
          "--merge", merge, "Merge these models, as in a,b, instead of training")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.option_defaults()->group("DMoN");
  AddField(command, "--clusters", options, &Options::set_clusters, "The most clusters [16]");
  AddField(command, "--dropout", options, &Options::set_dropout,
           "The share of the hidden values that each epoch drops [0.5]");
  AddField(command, "--resolution", options, &Options::set_resolution,
           "Also for leiden: lower makes larger clusters [1]");
  AddField(command, "--collapse", options, &Options::set_collapse,
           "Higher evens out the clusters' sizes [0.25]");
  command.option_defaults()->group("Options");
  return Trains(request, detach);
}

Action DeclareIndex(CLI::App& command) {
  const auto request = std::make_shared<v1::TrainModelRequest>();
  const auto detach = std::make_shared<bool>();
  request->mutable_options()->set_method(v1::TRAIN_METHOD_INDEX);
  AddGraph(command, *request->mutable_graph());
  AddModel(command, *request->mutable_model(), "The model's name")->required();
  command.add_flag("--detach", *detach, "Print the job, and do not wait for it");
  return Trains(request, detach);
}

}  // namespace snapgraph::cli
