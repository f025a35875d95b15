// The XML parser of vtk.js imports Node's url module, which it never calls while it reads a file.
export {};
