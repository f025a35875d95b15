// Takes one sample, in a process of its own.
const [work, side, options] = process.argv.slice(2);
const sides = await import(`./${work}.js`);
console.log(JSON.stringify(await sides[side](JSON.parse(options))));
