/** The build makes this module from elements/tags/tags.json. It registers every tag, and exports their classes. */
declare module 'meshlight:define' {}
