"""glTF 2 and GLB: the default scene as a viewer shows it at rest."""

import numpy as np

from shapeseek.geometry import PointCloud, Scene, Shape
from shapeseek.readers import limits
from shapeseek.readers.formats.gltf_buffers import Buffers, Json, normalised
from shapeseek.readers.formats.gltf_document import unpack
from shapeseek.readers.polygons import fans, strip
from shapeseek.readers.refusal import Refusal, quoted
from shapeseek.readers.scene_graph import Node, built_once, mesh_piece, placement, resolve

_POINTS, _TRIANGLES, _STRIP, _FAN = 0, 4, 5, 6
_DRACO = "KHR_draco_mesh_compression"
_INSTANCING = "EXT_mesh_gpu_instancing"
_VISIBILITY = "KHR_node_visibility"
_KNOWN = {_DRACO, _INSTANCING, _VISIBILITY, "KHR_mesh_quantization", "CESIUM_RTC"}
# Extensions with one of these in their name change the look or the packing, not the shape.
_HARMLESS = ("material", "texture", "light", "technique", "image", "animation", "xmp", "meshopt")


def read(data: bytes, sides: dict[str, bytes]) -> Scene:
    return resolve(root_node(data, sides), "m", up="y")


def root_node(data: bytes, sides: dict[str, bytes]) -> Node:
    document, chunk = unpack(data)
    for name in document.get("extensionsRequired", []):
        if name not in _KNOWN and not any(word in name for word in _HARMLESS):
            raise Refusal(f"it needs the glTF extension {quoted(name)}, which is not read")
    return _Document(document, Buffers(document, chunk, sides)).root()


class _Document:
    def __init__(self, document: Json, buffers: Buffers) -> None:
        self._document, self._buffers = document, buffers
        self._nodes: list[Json] = document.get("nodes", [])
        self._parents = {
            child: index
            for index, node in enumerate(self._nodes)
            for child in node.get("children", [])
        }
        self._node = built_once(self._build_node)
        self._mesh = built_once(self._build_mesh)
        self._first_alike: dict[str, int] = {}
        self._skinned: list[Node] = []
        self._face_count = self._point_count = 0

    def root(self) -> Node:
        if not self._nodes:
            meshes = range(len(self._document.get("meshes", [])))
            return Node(children=[(np.eye(4), self._mesh((mesh, None, None))) for mesh in meshes])
        tops: list[int] = []
        if self._document.get("scenes"):
            tops = self._buffers.item("scenes", self._document.get("scene", 0)).get("nodes", [])
        tops = tops or [index for index in range(len(self._nodes)) if index not in self._parents]
        children = self._children(tops)
        return Node(children=children + [(np.eye(4), mesh) for mesh in self._skinned])

    def _children(self, indices: list[int]) -> list[tuple[np.ndarray, Node]]:
        return [(_matrix(self._buffers.item("nodes", i)), self._node(i)) for i in indices]

    def _build_node(self, index: int) -> Node:
        node = self._nodes[index]
        extensions = node.get("extensions", {})
        if not extensions.get(_VISIBILITY, {}).get("visible", True):
            return Node()
        children = self._children(node.get("children", []))
        if "mesh" in node:
            weights = tuple(node["weights"]) if "weights" in node else None
            primitives = self._buffers.item("meshes", node["mesh"])["primitives"]
            skinned = all("JOINTS_0" in primitive["attributes"] for primitive in primitives)
            skin = node.get("skin") if skinned else None
            # Open CASCADE writes a part's mesh again for each place where it stands.
            written = repr(self._buffers.item("meshes", node["mesh"]))
            mesh = self._mesh((self._first_alike.setdefault(written, node["mesh"]), weights, skin))
            if skin is not None:  # its joints place it, and its own node does not
                self._skinned.append(mesh)
            elif _INSTANCING in extensions:
                children.append((self._instances(extensions[_INSTANCING]["attributes"]), mesh))
            else:
                children.append((np.eye(4), mesh))
        return Node(children=children, name=str(node.get("name") or ""))

    def _instances(self, attributes: Json) -> np.ndarray:
        for index in attributes.values():
            limits.PLACEMENTS.check(self._buffers.item("accessors", index)["count"])
        return _matrix({key.lower(): self._buffers.array(i) for key, i in attributes.items()})

    def _build_mesh(self, key: tuple[int, tuple[float, ...] | None, int | None]) -> Node:
        index, weights, skin = key
        mesh = self._buffers.item("meshes", index)
        pieces = []
        for primitive in mesh["primitives"]:
            mode = primitive.get("mode", _TRIANGLES)
            if mode not in (_POINTS, _TRIANGLES, _STRIP, _FAN):
                continue  # lines
            if "POSITION" not in primitive["attributes"]:
                continue
            self._count(primitive, mode)
            attributes, corners = self._decode(primitive, skinned=skin is not None)
            vertices = attributes["POSITION"]
            targets = primitive.get("targets", [])
            for weight, target in zip(weights or mesh.get("weights", []), targets, strict=False):
                if weight and "POSITION" in target:
                    vertices = vertices + weight * self._buffers.array(target["POSITION"])
            if skin is not None:
                vertices = self._pose(vertices, attributes, self._buffers.item("skins", skin))
            pieces.append(_piece(vertices, corners, mode, packed=_is_draco(primitive)))
        return Node(pieces, name=str(mesh.get("name") or ""))

    def _count(self, primitive: Json, mode: int) -> None:
        """Many primitives can name the same large accessor, so keep a total before decoding."""
        accessor = primitive.get("indices", primitive["attributes"]["POSITION"])
        count = self._buffers.item("accessors", accessor)["count"]
        if mode == _POINTS:
            self._point_count += count
        else:
            self._face_count += count // 3 if mode == _TRIANGLES else count
        limits.POINTS.check(self._point_count)
        limits.FACES.check(self._face_count)

    def _decode(self, primitive: Json, skinned: bool) -> tuple[dict[str, np.ndarray], np.ndarray]:
        """The attributes that shape a primitive, and its vertex numbers (K,)."""
        wanted = ("POSITION", "JOINTS_", "WEIGHTS_") if skinned else ("POSITION",)
        indices = {k: i for k, i in primitive["attributes"].items() if k.startswith(wanted)}
        if not _is_draco(primitive):
            attributes = {name: self._buffers.array(index) for name, index in indices.items()}
            if "indices" in primitive:
                return attributes, self._buffers.array(primitive["indices"]).ravel()
            return attributes, np.arange(len(attributes["POSITION"]), dtype=np.uint32)

        import DracoPy

        draco = primitive["extensions"][_DRACO]
        decoded = DracoPy.decode(bytes(self._buffers.view(draco["bufferView"])))
        attributes = {
            name: normalised(
                decoded.get_attribute_by_unique_id(draco["attributes"][name])["data"],
                self._buffers.item("accessors", index),
            )
            for name, index in indices.items()
        }
        corners = getattr(decoded, "faces", np.arange(len(attributes["POSITION"])))
        return attributes, np.ravel(corners)

    def _pose(
        self, vertices: np.ndarray, attributes: dict[str, np.ndarray], skin: Json
    ) -> np.ndarray:
        """(N, 3): the vertices where the joints of a skin put them."""
        joints = np.stack([self._world(joint) for joint in skin["joints"]])
        if "inverseBindMatrices" in skin:
            binds = self._buffers.array(skin["inverseBindMatrices"])[: len(joints)]
            joints = joints @ binds.reshape(-1, 4, 4).transpose(0, 2, 1)
        posed, total = np.zeros(vertices.shape), np.zeros((len(vertices), 1))
        for name in (name for name in attributes if name.startswith("JOINTS_")):
            weights = attributes[name.replace("JOINTS", "WEIGHTS")]
            for joint, weight in zip(attributes[name].T.astype(int), weights.T, strict=True):
                matrices = joints[np.where(weight > 0, joint, 0), :3]
                moved = np.einsum("nij,nj->ni", matrices[..., :3], vertices) + matrices[..., 3]
                posed += weight[:, None] * moved
                total += weight[:, None]
        return np.where(total > 0, posed / total, vertices)

    def _world(self, index: int) -> np.ndarray:
        matrix = _matrix(self._buffers.item("nodes", index))
        for _ in range(limits.SCENE_NESTING.most):
            if index not in self._parents:
                return matrix
            index = self._parents[index]
            matrix = _matrix(self._nodes[index]) @ matrix
        raise limits.SCENE_NESTING.refusal()


def _is_draco(primitive: Json) -> bool:
    return _DRACO in primitive.get("extensions", {})


def _piece(vertices: np.ndarray, corners: np.ndarray, mode: int, packed: bool) -> Shape:
    if vertices.shape[1] != 3:
        raise Refusal("damaged: its positions do not have three coordinates")
    if mode == _POINTS:
        return PointCloud(vertices[corners])
    if mode == _TRIANGLES or packed:  # Draco gives triangles, whatever went in
        return mesh_piece(vertices, corners[: len(corners) // 3 * 3].reshape(-1, 3))
    return mesh_piece(vertices, strip(corners) if mode == _STRIP else fans(corners[None]))


def _matrix(node: Json) -> np.ndarray:
    """(4, 4), or (K, 4, 4) if the node's values are arrays of K."""
    if "matrix" in node:
        return np.array(node["matrix"], np.float64).reshape(4, 4).T
    if not node.keys() & {"translation", "rotation", "scale"}:
        return np.eye(4)
    return placement(
        np.asarray(node.get("translation", (0, 0, 0)), np.float64),
        np.asarray(node.get("rotation", (0, 0, 0, 1)), np.float64),
        np.asarray(node.get("scale", (1, 1, 1)), np.float64),
    )
