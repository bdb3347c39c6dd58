/** @type {(columns: string[], rows: unknown[][]) => Record<string, any>[]} */
const table = (columns, rows) =>
  rows.map((row) => Object.fromEntries(columns.map((column, index) => [column, row[index]])));

export const CATEGORIES = table(
  ['id', 'name', 'nameZh'],
  [
    ['lighting', 'Lighting', '灯具'],
    ['furniture', 'Furniture', '家具'],
    ['kitchen', 'Kitchen', '厨具'],
    ['audio', 'Audio', '音响'],
    ['outdoors', 'Outdoors', '户外'],
    ['stationery', 'Stationery', '文具'],
  ],
);

/** `price` is a typical one, in dollars. */
export const THINGS = table(
  ['name', 'nameZh', 'category', 'price'],
  [
    ['Desk Lamp', '台灯', 'lighting', 70],
    ['Pendant Lamp', '吊灯', 'lighting', 130],
    ['Candle', '蜡烛', 'lighting', 18],
    ['Armchair', '扶手椅', 'furniture', 480],
    ['Stool', '凳子', 'furniture', 90],
    ['Cabinet', '柜子', 'furniture', 360],
    ['Teapot', '茶壶', 'kitchen', 42],
    ['Mug', '马克杯', 'kitchen', 16],
    ['Casserole', '炖锅', 'kitchen', 110],
    ['Headphones', '耳机', 'audio', 170],
    ['Speaker', '音箱', 'audio', 210],
    ['Radio', '收音机', 'audio', 85],
    ['Backpack', '背包', 'outdoors', 95],
    ['Tent', '帐篷', 'outdoors', 280],
    ['Bottle', '水瓶', 'outdoors', 28],
    ['Notebook', '笔记本', 'stationery', 14],
    ['Pencil Cup', '笔筒', 'stationery', 19],
    ['Desk Clock', '座钟', 'stationery', 45],
  ],
);

export const STYLES = table(
  ['name', 'nameZh'],
  [
    ['Nordic', '北欧'],
    ['Classic', '经典'],
    ['Modern', '现代'],
    ['Vintage', '复古'],
    ['Compact', '小巧'],
    ['Handmade', '手工'],
    ['Minimal', '极简'],
    ['Rustic', '田园'],
    ['Urban', '都市'],
    ['Coastal', '海岸'],
    ['Alpine', '高山'],
    ['Everyday', '日常'],
    ['Deluxe', '豪华'],
    ['Light', '轻盈'],
    ['Sturdy', '坚固'],
    ['Matte', '哑光'],
  ],
);

export const COLORS = table(
  ['name', 'nameZh', 'main', 'dark', 'pale'],
  [
    ['Coral', '珊瑚红', '#f0705a', '#c94f3d', '#fbe0d8'],
    ['Amber', '琥珀色', '#f2a233', '#cc7c14', '#fceacb'],
    ['Mustard', '芥末黄', '#dcb92e', '#b08f16', '#f7efc8'],
    ['Olive', '橄榄绿', '#8a9a4b', '#66752f', '#e8ecd2'],
    ['Jade', '翡翠绿', '#35a67c', '#1f7f5c', '#d3eee1'],
    ['Teal', '青色', '#1f9aa5', '#12747e', '#cfebed'],
    ['Sky', '天蓝', '#56a8e8', '#3382c4', '#d9ecfb'],
    ['Navy', '藏蓝', '#3a5596', '#273c70', '#d9e0f2'],
    ['Lilac', '丁香紫', '#9d85dd', '#775db9', '#e9e2f9'],
    ['Plum', '梅紫', '#94477c', '#6e2f5b', '#f0dbe9'],
    ['Rose', '玫瑰粉', '#ec86a3', '#c85f7f', '#fce1e9'],
    ['Slate', '石板灰', '#66788a', '#475666', '#e0e6eb'],
  ],
);

export const SENTENCES = [
  'Made to be used every day, and to look better for it.',
  'Every part can be replaced with ordinary tools.',
  'Ships in plain recycled card.',
  'The finish is applied in three coats, so the shade varies a little from piece to piece.',
  'Wipes clean with a damp cloth.',
  'Guaranteed for five years.',
  'Lighter than it looks, and steadier than its weight suggests.',
  'Made in small batches.',
  'Sits as well in a crowded flat as in an empty studio.',
  'Comes ready to use, with nothing to assemble.',
  'Return it within sixty days if it is not right.',
];
