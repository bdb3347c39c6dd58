import { dice } from './chance.js';
import { generateProduct } from './products.js';

export const MESSAGE_COUNT = 5000;

const FIRST_SENT = Date.UTC(2025, 0, 1);
const MS_BETWEEN_MESSAGES = 420_000;

/** @type {((product: import('./products.js').Product) => string)[][]} Questions and answers. */
const EXCHANGES = [
  [
    ({ name }) => `Is the ${name} in stock?`,
    ({ stock }) => (stock ? `Yes, ${stock} left.` : 'Sold out, sorry. More are on their way.'),
  ],
  [({ name }) => `What can you tell me about the ${name}?`, ({ description }) => description],
  [({ name }) => `How much is the ${name}?`, ({ price }) => `$${price.toFixed(2)}, delivered.`],
  [({ nameZh }) => `请问${nameZh}的评价怎么样？`, ({ rating }) => `平均 ${rating} 分。`],
  [
    ({ name }) =>
      `I am looking for a present and keep coming back to the ${name}. Do people like it?`,
    ({ rating, reviews, description }) =>
      `It has ${rating} from ${reviews} reviews. ${description}`,
  ],
];

/** One line of a customer's chat with the shop. Higher ids are newer. @param {number} id */
export function message(id) {
  const topic = Math.ceil(id / 2);
  const mine = id % 2 === 1;
  const [question, answer] = dice(topic, 100).pick(EXCHANGES);
  return {
    id,
    author: mine ? 'You' : 'Shop',
    mine,
    text: (mine ? question : answer)(generateProduct(topic)),
    sent: new Date(FIRST_SENT + id * MS_BETWEEN_MESSAGES).toISOString(),
  };
}
