// Draws one or two shapes with three.js. They share a camera, so they turn together.

import * as THREE from "../vendor/three.js";

const FIELD_OF_VIEW = 28;
const STEEL = [168, 190, 218];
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
function toObject({ positions, faces, colours, shades }) {
  const geometry = new THREE.BufferGeometry();
  const coordinates = decode(positions, Float32Array);
  const [own, lit] = [colours, shades].map((text) => text && decode(text, Uint8Array));
  const linear = coordinates.map((_, i) => {
    const shade = lit ? lit[Math.floor(i / 3)] / 255 : 1;
    return (((own ? own[i] : STEEL[i % 3]) / 255) * shade) ** 2.2;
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

  show(pane, geometry) {
    const object = toObject(geometry);
    object.userData.upright = "zyx".indexOf(geometry.up);
    this.#objects.set(pane, object);
    this.redraw();
  }

  clear() {
    for (const { geometry, material } of this.#objects.values()) {
      geometry.dispose();
      material.dispose();
    }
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
      object.rotation.set(...UPRIGHTS[(object.userData.upright + this.#tips) % UPRIGHTS.length]);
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
