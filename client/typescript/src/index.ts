export { timestampDate, timestampFromDate } from "@bufbuild/protobuf/wkt";
export { Code, ConnectError } from "@connectrpc/connect";

export { type Client, createClient } from "./client.js";
export { reasonOf } from "./errors.js";
export { type PlainValue, toJson, valuesOf } from "./messages.js";
export type { ClientOptions } from "./options.js";
export type { FileContents, FileOptions } from "./uploads.js";

export * from "./gen/snapgraph/v1/attributes_pb.js";
export * from "./gen/snapgraph/v1/backups_pb.js";
export * from "./gen/snapgraph/v1/cluster_pb.js";
export * from "./gen/snapgraph/v1/embed_pb.js";
export * from "./gen/snapgraph/v1/evaluate_pb.js";
export * from "./gen/snapgraph/v1/feeds_pb.js";
export * from "./gen/snapgraph/v1/graphs_pb.js";
export * from "./gen/snapgraph/v1/jobs_pb.js";
export * from "./gen/snapgraph/v1/models_pb.js";
export * from "./gen/snapgraph/v1/nodes_pb.js";
export * from "./gen/snapgraph/v1/recommend_pb.js";
export * from "./gen/snapgraph/v1/signatures_pb.js";
export * from "./gen/snapgraph/v1/snapgraph_pb.js";
export * from "./gen/snapgraph/v1/writes_pb.js";
