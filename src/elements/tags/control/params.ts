import { ANY_SIZE, flag, number, text } from '../../../core/params/kinds.js';

export const controlParams = {
  for: text('The id of a viewer or scene tag. Without it, name is a variable.'),
  name: text('The attribute, shader uniform or variable to edit, or one part of it, as in rotation.y.'),
  min: number(null, 'Lower end of the slider. By default, that of the parameter.', ANY_SIZE),
  max: number(null, 'Upper end of the slider. By default, that of the parameter.', ANY_SIZE),
  step: number(null, 'Step of the slider. By default, that of the parameter.', { ...ANY_SIZE, min: 0 }),
  options: text('The values to choose from, as in "red; teal". Each may have a label, as in "Navy: #14213d".'),
  buttons: flag('Shows the choices as a row of buttons in place of a menu, and colours as swatches.'),
};
