<script setup lang="ts">
import { ref } from 'vue';

export type Product = { id: number; name: string; thumbnail: string };
defineProps<{ product: Product }>();
const saved = ref(false);
</script>

<template>
  <article :class="{ saved }">
    <lazy-img :src="product.thumbnail" alt="" width="120" height="90" />
    <h2>{{ product.name }}</h2>
    <label><input v-model="saved" type="checkbox" /> Save</label>
  </article>
</template>
