// What is loaded only once a 3D view is shown, since it brings three.js.
export { Farwold } from "../../../bindings/wasm/src/farwold";
export { Renderer } from "./renderer";
export { Streamer } from "./streamer";
