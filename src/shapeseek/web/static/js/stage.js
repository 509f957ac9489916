// Draws one or two shapes with three.js. They share a camera, so they turn together.

import * as THREE from "../vendor/three.js";

const FIELD_OF_VIEW = 28;
const STEEL = [168, 190, 218];
const ORANGE = [255, 138, 40];
// Turns that put Z, Y or X on top.
const UPRIGHTS = [
  [-Math.PI / 2, 0, 0],
  [0, 0, 0],
  [0, 0, Math.PI / 2],
];

function decode(base64, ArrayType) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new ArrayType(bytes.buffer);
}

/** The API's geometry as an object of the scene. It comes inside the unit sphere. */
function toObject({ positions, faces, colours, shades }, plain = STEEL) {
  const geometry = new THREE.BufferGeometry();
  const coordinates = decode(positions, Float32Array);
  const [own, lit] = [colours, shades].map((text) => text && decode(text, Uint8Array));
  const linear = coordinates.map((_, i) => {
    const shade = lit ? lit[Math.floor(i / 3)] / 255 : 1;
    return (((own ? own[i] : plain[i % 3]) / 255) * shade) ** 2.2;
  });
  geometry.setAttribute("position", new THREE.BufferAttribute(coordinates, 3));
  geometry.setAttribute("color", new THREE.BufferAttribute(linear, 3));
  if (!faces) {
    const size = Math.min(0.08, 9 / Math.sqrt(lit.length));
    return new THREE.Points(geometry, new THREE.PointsMaterial({ vertexColors: true, size }));
  }
  geometry.setIndex(new THREE.BufferAttribute(decode(faces, Uint32Array), 1));
  // Real meshes have mixed winding and no normals to trust.
  const look = { vertexColors: true, flatShading: true, side: THREE.DoubleSide };
  return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial(look));
}

/** Row by row, the matrix that lays a scan's geometry on a model's, each in its own unit sphere. */
function laying(scan, model, transform) {
  const rows = transform.slice(0, 3).map(([x, y, z, shift], n) => {
    const [cx, cy, cz] = scan.centre;
    const moved = x * cx + y * cy + z * cz + shift - model.centre[n];
    return [x * scan.radius, y * scan.radius, z * scan.radius, moved].map((v) => v / model.radius);
  });
  return [...rows.flat(), 0, 0, 0, 1];
}

export class Stage {
  #objects = new Map(); // pane element -> what is drawn in it
  #frame = null;
  #tips = 0;

  /** `host` holds the panes and takes the pointer. Throws where there is no WebGL. */
  constructor(host) {
    this.host = host;
    this.renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
    this.renderer.setClearColor(0, 0);
    this.camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 0.02, 50);
    const key = new THREE.DirectionalLight("white", 2.3);
    key.position.set(-0.6, 0.9, 1);
    this.camera.add(key, key.target);
    this.scene = new THREE.Scene().add(
      this.camera,
      new THREE.HemisphereLight("white", "#777", 1.5),
    );

    const canvas = this.renderer.domElement;
    canvas.tabIndex = 0;
    canvas.setAttribute("aria-label", "3D view. Arrow keys turn it, plus and minus zoom.");
    canvas.addEventListener("keydown", (event) => this.#steer(event));
    host.prepend(canvas);
    this.controls = new THREE.OrbitControls(this.camera, canvas);
    this.controls.maxDistance = 20;
    this.controls.addEventListener("change", () => this.redraw());
    this.resizes = new ResizeObserver(() => this.redraw());
    this.resizes.observe(host);
    const distance = 1.08 / Math.sin((FIELD_OF_VIEW / 360) * Math.PI);
    this.camera.position.setFromSphericalCoords(distance, (62 / 180) * Math.PI, 0.6);
    this.controls.update();
  }

  /** Put the next axis on top: most files do not say which is up. */
  tip() {
    this.#tips += 1;
    this.redraw();
  }

  /** With its `part` in orange, or with a scan that the 4 x 4 `transform` lays on it. */
  show(pane, geometry, { scan, transform } = {}) {
    const object = toObject(geometry);
    object.userData.upright = "zyx".indexOf(geometry.up);
    if (geometry.part || scan) {
      const marked = toObject(geometry.part ?? scan, ORANGE);
      if (scan) marked.matrix.set(...laying(scan, geometry, transform));
      marked.matrixAutoUpdate = false;
      // The two surfaces coincide, and a part may be hidden inside.
      const behind = { polygonOffset: true, polygonOffsetFactor: 2, polygonOffsetUnits: 2 };
      const glass = scan ? {} : { transparent: true, opacity: 0.3, depthWrite: false };
      Object.assign(object.add(marked).material, behind, glass);
    }
    this.#objects.set(pane, object);
    this.redraw();
  }

  /** Turn the camera towards a place on the first shape. */
  face(place) {
    const [object] = this.#objects.values();
    const { camera, controls } = this;
    const towards = camera.position.clone().set(...place);
    if (towards.length() < 0.1) return; // the middle faces every way
    towards.normalize().applyEuler(object.rotation.clone().set(...this.#upright(object)));
    // A little from above and from the side, or a flat face would hide all else.
    const usual = towards
      .clone()
      .setFromSphericalCoords(0.45, 1, Math.atan2(towards.x, towards.z) + 1);
    camera.position.copy(towards.add(usual).setLength(camera.position.length()));
    controls.target.set(0, 0, 0);
    controls.update();
  }

  #upright = (object) => UPRIGHTS[(object.userData.upright + this.#tips) % UPRIGHTS.length];

  clear() {
    for (const object of this.#objects.values())
      object.traverse(({ geometry, material }) => [geometry, material].map((one) => one.dispose()));
    this.#objects.clear();
    this.redraw();
  }

  dispose() {
    this.clear();
    cancelAnimationFrame(this.#frame);
    this.resizes.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.renderer.domElement.remove();
  }

  /** There is no animation loop: a still picture costs nothing. */
  redraw() {
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = null;
      this.#draw();
    });
  }

  #draw() {
    const { renderer, camera, scene } = this;
    const whole = this.host.getBoundingClientRect();
    const size = `${whole.width} ${whole.height} ${devicePixelRatio}`;
    if (size !== this.size)
      renderer.setDrawingBufferSize(whole.width, whole.height, devicePixelRatio);
    this.size = size;
    renderer.setScissorTest(false);
    renderer.clear();
    renderer.setScissorTest(true);
    for (const [pane, object] of this.#objects) {
      const box = pane.getBoundingClientRect();
      const area = [box.left - whole.left, whole.bottom - box.bottom, box.width, box.height];
      renderer.setViewport(...area);
      renderer.setScissor(...area);
      camera.aspect = box.width / box.height;
      camera.zoom = Math.min(1, camera.aspect);
      camera.updateProjectionMatrix();
      object.rotation.set(...this.#upright(object));
      renderer.render(scene.add(object), camera);
      scene.remove(object);
    }
  }

  #steer(event) {
    const { controls } = this;
    const action = {
      ArrowLeft: () => controls.rotateLeft(-0.2),
      ArrowRight: () => controls.rotateLeft(0.2),
      ArrowUp: () => controls.rotateUp(-0.2),
      ArrowDown: () => controls.rotateUp(0.2),
      "+": () => controls.dollyIn(0.85),
      "-": () => controls.dollyOut(0.85),
    }[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}
