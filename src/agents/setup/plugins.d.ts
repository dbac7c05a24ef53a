/** A plugin's source, imported as text. */
declare module "*.plugin.js" {
  const source: string;
  export default source;
}
