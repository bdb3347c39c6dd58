// The elements' classes, registering nothing: for pages where a tag's name is taken.
export {};
