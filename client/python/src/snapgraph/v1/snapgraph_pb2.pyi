from snapgraph.v1 import attributes_pb2 as _attributes_pb2
from snapgraph.v1 import backups_pb2 as _backups_pb2
from snapgraph.v1 import cluster_pb2 as _cluster_pb2
from snapgraph.v1 import embed_pb2 as _embed_pb2
from snapgraph.v1 import evaluate_pb2 as _evaluate_pb2
from snapgraph.v1 import feeds_pb2 as _feeds_pb2
from snapgraph.v1 import graphs_pb2 as _graphs_pb2
from snapgraph.v1 import jobs_pb2 as _jobs_pb2
from snapgraph.v1 import models_pb2 as _models_pb2
from snapgraph.v1 import nodes_pb2 as _nodes_pb2
from snapgraph.v1 import recommend_pb2 as _recommend_pb2
from snapgraph.v1 import signatures_pb2 as _signatures_pb2
from snapgraph.v1 import writes_pb2 as _writes_pb2
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

from snapgraph.v1.attributes_pb2 import Field as Field
from snapgraph.v1.attributes_pb2 import AttributeValue as AttributeValue
from snapgraph.v1.attributes_pb2 import NodeAttributes as NodeAttributes
from snapgraph.v1.attributes_pb2 import Boost as Boost
from snapgraph.v1.attributes_pb2 import ImportAttributesRequest as ImportAttributesRequest
from snapgraph.v1.attributes_pb2 import ImportAttributesResponse as ImportAttributesResponse
from snapgraph.v1.attributes_pb2 import ListNodesRequest as ListNodesRequest
from snapgraph.v1.attributes_pb2 import ListNodesResponse as ListNodesResponse
from snapgraph.v1.attributes_pb2 import FieldType as FieldType
from snapgraph.v1.backups_pb2 import Backup as Backup
from snapgraph.v1.backups_pb2 import CreateBackupRequest as CreateBackupRequest
from snapgraph.v1.backups_pb2 import ListBackupsRequest as ListBackupsRequest
from snapgraph.v1.backups_pb2 import ListBackupsResponse as ListBackupsResponse
from snapgraph.v1.backups_pb2 import VerifyBackupRequest as VerifyBackupRequest
from snapgraph.v1.backups_pb2 import DeleteBackupRequest as DeleteBackupRequest
from snapgraph.v1.backups_pb2 import DeleteBackupResponse as DeleteBackupResponse
from snapgraph.v1.cluster_pb2 import GetClusterRequest as GetClusterRequest
from snapgraph.v1.cluster_pb2 import Cluster as Cluster
from snapgraph.v1.cluster_pb2 import ForgetMemberRequest as ForgetMemberRequest
from snapgraph.v1.cluster_pb2 import CopyStoreRequest as CopyStoreRequest
from snapgraph.v1.cluster_pb2 import CopyStoreResponse as CopyStoreResponse
from snapgraph.v1.cluster_pb2 import PinGraphRequest as PinGraphRequest
from snapgraph.v1.cluster_pb2 import Lease as Lease
from snapgraph.v1.cluster_pb2 import ListLeasesRequest as ListLeasesRequest
from snapgraph.v1.cluster_pb2 import ListLeasesResponse as ListLeasesResponse
from snapgraph.v1.cluster_pb2 import UnpinGraphRequest as UnpinGraphRequest
from snapgraph.v1.cluster_pb2 import UnpinGraphResponse as UnpinGraphResponse
from snapgraph.v1.embed_pb2 import EmbedOptions as EmbedOptions
from snapgraph.v1.embed_pb2 import EmbeddingSpace as EmbeddingSpace
from snapgraph.v1.embed_pb2 import Embedding as Embedding
from snapgraph.v1.embed_pb2 import EmbedRequest as EmbedRequest
from snapgraph.v1.embed_pb2 import EmbedResponse as EmbedResponse
from snapgraph.v1.embed_pb2 import BatchEmbedRequest as BatchEmbedRequest
from snapgraph.v1.embed_pb2 import EmbedAllRequest as EmbedAllRequest
from snapgraph.v1.embed_pb2 import Embeddings as Embeddings
from snapgraph.v1.embed_pb2 import ScoreLinksRequest as ScoreLinksRequest
from snapgraph.v1.embed_pb2 import Link as Link
from snapgraph.v1.embed_pb2 import LinkTable as LinkTable
from snapgraph.v1.embed_pb2 import Links as Links
from snapgraph.v1.embed_pb2 import EdgeOperator as EdgeOperator
from snapgraph.v1.evaluate_pb2 import EvaluationOptions as EvaluationOptions
from snapgraph.v1.evaluate_pb2 import Quality as Quality
from snapgraph.v1.evaluate_pb2 import EvaluateRequest as EvaluateRequest
from snapgraph.v1.evaluate_pb2 import Evaluation as Evaluation
from snapgraph.v1.evaluate_pb2 import TuneRequest as TuneRequest
from snapgraph.v1.evaluate_pb2 import Tuning as Tuning
from snapgraph.v1.feeds_pb2 import AttachFeedRequest as AttachFeedRequest
from snapgraph.v1.feeds_pb2 import Feed as Feed
from snapgraph.v1.feeds_pb2 import DetachFeedRequest as DetachFeedRequest
from snapgraph.v1.feeds_pb2 import DetachFeedResponse as DetachFeedResponse
from snapgraph.v1.feeds_pb2 import ListFeedsRequest as ListFeedsRequest
from snapgraph.v1.feeds_pb2 import ListFeedsResponse as ListFeedsResponse
from snapgraph.v1.graphs_pb2 import EventType as EventType
from snapgraph.v1.graphs_pb2 import Graph as Graph
from snapgraph.v1.graphs_pb2 import ImportGraphRequest as ImportGraphRequest
from snapgraph.v1.graphs_pb2 import ImportGraphResponse as ImportGraphResponse
from snapgraph.v1.graphs_pb2 import ExportGraphRequest as ExportGraphRequest
from snapgraph.v1.graphs_pb2 import ExportGraphResponse as ExportGraphResponse
from snapgraph.v1.graphs_pb2 import CreateGraphRequest as CreateGraphRequest
from snapgraph.v1.graphs_pb2 import ConfigureGraphRequest as ConfigureGraphRequest
from snapgraph.v1.graphs_pb2 import GetGraphRequest as GetGraphRequest
from snapgraph.v1.graphs_pb2 import ListGraphsRequest as ListGraphsRequest
from snapgraph.v1.graphs_pb2 import ListGraphsResponse as ListGraphsResponse
from snapgraph.v1.graphs_pb2 import DropGraphRequest as DropGraphRequest
from snapgraph.v1.jobs_pb2 import StartJobRequest as StartJobRequest
from snapgraph.v1.jobs_pb2 import JobResult as JobResult
from snapgraph.v1.jobs_pb2 import Job as Job
from snapgraph.v1.jobs_pb2 import GetJobRequest as GetJobRequest
from snapgraph.v1.jobs_pb2 import CancelJobRequest as CancelJobRequest
from snapgraph.v1.jobs_pb2 import ListJobsRequest as ListJobsRequest
from snapgraph.v1.jobs_pb2 import ListJobsResponse as ListJobsResponse
from snapgraph.v1.models_pb2 import TrainOptions as TrainOptions
from snapgraph.v1.models_pb2 import Model as Model
from snapgraph.v1.models_pb2 import TrainModelRequest as TrainModelRequest
from snapgraph.v1.models_pb2 import PublishModelRequest as PublishModelRequest
from snapgraph.v1.models_pb2 import GetModelRequest as GetModelRequest
from snapgraph.v1.models_pb2 import DropModelRequest as DropModelRequest
from snapgraph.v1.models_pb2 import ListModelsRequest as ListModelsRequest
from snapgraph.v1.models_pb2 import ListModelsResponse as ListModelsResponse
from snapgraph.v1.models_pb2 import FindNearestNodesRequest as FindNearestNodesRequest
from snapgraph.v1.models_pb2 import FindNearestNodesResponse as FindNearestNodesResponse
from snapgraph.v1.models_pb2 import ImportFeaturesRequest as ImportFeaturesRequest
from snapgraph.v1.models_pb2 import ImportFeaturesResponse as ImportFeaturesResponse
from snapgraph.v1.models_pb2 import DropFeaturesRequest as DropFeaturesRequest
from snapgraph.v1.models_pb2 import DropFeaturesResponse as DropFeaturesResponse
from snapgraph.v1.models_pb2 import TrainMethod as TrainMethod
from snapgraph.v1.models_pb2 import NodeSimilarity as NodeSimilarity
from snapgraph.v1.nodes_pb2 import ListNeighborsRequest as ListNeighborsRequest
from snapgraph.v1.nodes_pb2 import ListNeighborsResponse as ListNeighborsResponse
from snapgraph.v1.nodes_pb2 import Seed as Seed
from snapgraph.v1.nodes_pb2 import ScoredNode as ScoredNode
from snapgraph.v1.nodes_pb2 import Direction as Direction
from snapgraph.v1.recommend_pb2 import PageRankRequest as PageRankRequest
from snapgraph.v1.recommend_pb2 import PageRankResponse as PageRankResponse
from snapgraph.v1.recommend_pb2 import BatchPageRankRequest as BatchPageRankRequest
from snapgraph.v1.recommend_pb2 import PageRanks as PageRanks
from snapgraph.v1.recommend_pb2 import FindCommunityRequest as FindCommunityRequest
from snapgraph.v1.recommend_pb2 import Community as Community
from snapgraph.v1.recommend_pb2 import RecommendOptions as RecommendOptions
from snapgraph.v1.recommend_pb2 import RecommendQuery as RecommendQuery
from snapgraph.v1.recommend_pb2 import Recommendation as Recommendation
from snapgraph.v1.recommend_pb2 import RecommendRequest as RecommendRequest
from snapgraph.v1.recommend_pb2 import RecommendResponse as RecommendResponse
from snapgraph.v1.recommend_pb2 import BatchRecommendRequest as BatchRecommendRequest
from snapgraph.v1.recommend_pb2 import Recommendations as Recommendations
from snapgraph.v1.recommend_pb2 import TrendingRequest as TrendingRequest
from snapgraph.v1.recommend_pb2 import TrendingResponse as TrendingResponse
from snapgraph.v1.recommend_pb2 import RecommendMethod as RecommendMethod
from snapgraph.v1.signatures_pb2 import SignatureOptions as SignatureOptions
from snapgraph.v1.signatures_pb2 import Probe as Probe
from snapgraph.v1.signatures_pb2 import Signature as Signature
from snapgraph.v1.signatures_pb2 import DescribeGraphRequest as DescribeGraphRequest
from snapgraph.v1.signatures_pb2 import CompareGraphsRequest as CompareGraphsRequest
from snapgraph.v1.signatures_pb2 import CompareGraphsResponse as CompareGraphsResponse
from snapgraph.v1.signatures_pb2 import CompareSignaturesRequest as CompareSignaturesRequest
from snapgraph.v1.signatures_pb2 import CompareSignaturesResponse as CompareSignaturesResponse
from snapgraph.v1.signatures_pb2 import DriftStep as DriftStep
from snapgraph.v1.signatures_pb2 import GraphDistance as GraphDistance
from snapgraph.v1.signatures_pb2 import FindNearestGraphsRequest as FindNearestGraphsRequest
from snapgraph.v1.signatures_pb2 import FindNearestGraphsResponse as FindNearestGraphsResponse
from snapgraph.v1.signatures_pb2 import MeasureDriftRequest as MeasureDriftRequest
from snapgraph.v1.signatures_pb2 import MeasureDriftResponse as MeasureDriftResponse
from snapgraph.v1.signatures_pb2 import InlineGraph as InlineGraph
from snapgraph.v1.signatures_pb2 import DescribeCollectionRequest as DescribeCollectionRequest
from snapgraph.v1.signatures_pb2 import DescribePartsRequest as DescribePartsRequest
from snapgraph.v1.signatures_pb2 import Signatures as Signatures
from snapgraph.v1.signatures_pb2 import DescribePointsRequest as DescribePointsRequest
from snapgraph.v1.signatures_pb2 import DescriptorType as DescriptorType
from snapgraph.v1.signatures_pb2 import Method as Method
from snapgraph.v1.signatures_pb2 import Normalization as Normalization
from snapgraph.v1.signatures_pb2 import Laplacian as Laplacian
from snapgraph.v1.signatures_pb2 import Metric as Metric
from snapgraph.v1.writes_pb2 import Mutation as Mutation
from snapgraph.v1.writes_pb2 import WriteRequest as WriteRequest
from snapgraph.v1.writes_pb2 import WriteResponse as WriteResponse
from snapgraph.v1.writes_pb2 import PurgeGraphRequest as PurgeGraphRequest
from snapgraph.v1.writes_pb2 import PurgeGraphResponse as PurgeGraphResponse
DESCRIPTOR: _descriptor.FileDescriptor
DESCRIPTOR_TYPE_ENTROPY: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_ESTRADA: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_HEAT: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_SGR: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_SGR_JOINT: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_SGR_LOCAL: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_SPECTRUM: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_UNSPECIFIED: _signatures_pb2.DescriptorType
DESCRIPTOR_TYPE_WAVE: _signatures_pb2.DescriptorType
DIRECTION_BOTH: _nodes_pb2.Direction
DIRECTION_IN: _nodes_pb2.Direction
DIRECTION_OUT: _nodes_pb2.Direction
DIRECTION_UNSPECIFIED: _nodes_pb2.Direction
EDGE_OPERATOR_AVERAGE: _embed_pb2.EdgeOperator
EDGE_OPERATOR_CONCATENATE: _embed_pb2.EdgeOperator
EDGE_OPERATOR_HADAMARD: _embed_pb2.EdgeOperator
EDGE_OPERATOR_L1: _embed_pb2.EdgeOperator
EDGE_OPERATOR_L2: _embed_pb2.EdgeOperator
EDGE_OPERATOR_UNSPECIFIED: _embed_pb2.EdgeOperator
FIELD_TYPE_FLAG: _attributes_pb2.FieldType
FIELD_TYPE_NUMBER: _attributes_pb2.FieldType
FIELD_TYPE_TAGS: _attributes_pb2.FieldType
FIELD_TYPE_TEXT: _attributes_pb2.FieldType
FIELD_TYPE_UNSPECIFIED: _attributes_pb2.FieldType
LAPLACIAN_COMBINATORIAL: _signatures_pb2.Laplacian
LAPLACIAN_NORMALIZED: _signatures_pb2.Laplacian
LAPLACIAN_UNSPECIFIED: _signatures_pb2.Laplacian
METHOD_EXACT: _signatures_pb2.Method
METHOD_FINGER: _signatures_pb2.Method
METHOD_FINGER_DEGREE: _signatures_pb2.Method
METHOD_LINEAR: _signatures_pb2.Method
METHOD_SLAQ: _signatures_pb2.Method
METHOD_TAYLOR: _signatures_pb2.Method
METHOD_UNSPECIFIED: _signatures_pb2.Method
METRIC_EUCLIDEAN: _signatures_pb2.Metric
METRIC_GROMOV_WASSERSTEIN: _signatures_pb2.Metric
METRIC_IMD: _signatures_pb2.Metric
METRIC_UNSPECIFIED: _signatures_pb2.Metric
NODE_SIMILARITY_ADJACENCY: _models_pb2.NodeSimilarity
NODE_SIMILARITY_PAGERANK: _models_pb2.NodeSimilarity
NODE_SIMILARITY_SIMRANK: _models_pb2.NodeSimilarity
NODE_SIMILARITY_UNSPECIFIED: _models_pb2.NodeSimilarity
NORMALIZATION_COMPLETE: _signatures_pb2.Normalization
NORMALIZATION_EMPTY: _signatures_pb2.Normalization
NORMALIZATION_NONE: _signatures_pb2.Normalization
NORMALIZATION_UNSPECIFIED: _signatures_pb2.Normalization
RECOMMEND_METHOD_NEXT: _recommend_pb2.RecommendMethod
RECOMMEND_METHOD_PAGERANK: _recommend_pb2.RecommendMethod
RECOMMEND_METHOD_UNSPECIFIED: _recommend_pb2.RecommendMethod
TRAIN_METHOD_DMON: _models_pb2.TrainMethod
TRAIN_METHOD_FREDE: _models_pb2.TrainMethod
TRAIN_METHOD_FVERSE: _models_pb2.TrainMethod
TRAIN_METHOD_INDEX: _models_pb2.TrainMethod
TRAIN_METHOD_LEIDEN: _models_pb2.TrainMethod
TRAIN_METHOD_UNSPECIFIED: _models_pb2.TrainMethod
TRAIN_METHOD_VERSE: _models_pb2.TrainMethod
